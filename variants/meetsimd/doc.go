// Package meetsimd runs the hot loops of meet in AVX2 assembly.
//
// The bottleneck: meet spends its time on ANDs and population counts of four
// words each, and on filling the tables that it reads them from.
//
// The change: a table row is one vector. Carry-save adders gather the results,
// so that 16 probes need one population count. Half boards are built four at a
// time, and blocks are bit-sliced by shuffles.
//
// The cost: it needs an amd64 CPU with AVX2. Elsewhere, and with the purego
// build tag, Count returns an error.
package meetsimd
