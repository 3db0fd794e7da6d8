// Package coloursimd runs the hot loops of colourjoin in vector assembly: AVX2 on amd64, and NEON on arm64.
//
// The bottleneck: colourjoin takes a word at a time, and needs about ten
// operations for the population count of each byte in a word.
//
// The change: each mask of a block is one vector of AVX2, or two of NEON. AVX2 counts
// the bits of 32 bytes by looking their halves up with a shuffle, and NEON has
// an instruction for it. Shuffles also slice the blocks and carry the sums to
// their cells, and the colours are multiplied 16 cells at a time.
//
// The cost: nine kernels in assembly for each instruction set. It needs arm64, or
// an amd64 CPU with AVX2. Elsewhere, and with the purego build tag, Count returns an error.
//
//nqueens:show variants/coloursimd tallyVector
package coloursimd
