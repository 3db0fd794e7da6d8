// Package meetsimd runs the hot loops of meet in AVX2 assembly.
//
// The bottleneck: meet spends its time in three loops that take a word at a
// time. They pair quadrants into half boards, AND the rows of tables and count
// the bits that are left, and fill those tables.
//
// The change: half boards are built four at a time, a table row is one vector,
// and blocks are bit-sliced by shuffles. Carry-save adders, which add vectors
// bit by bit and keep the carries apart, gather the results, so that 16 probes
// need one count of bits.
//
// The cost: it needs an amd64 CPU with AVX2. Elsewhere, and with the purego
// build tag, Count returns an error.
//
//nqueens:show variants/meetsimd pairAVX2
package meetsimd
