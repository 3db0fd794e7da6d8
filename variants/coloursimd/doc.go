// Package coloursimd runs the hot loops of colourjoin in vector assembly: AVX2 on amd64, and NEON on arm64.
//
// The bottleneck: colourjoin takes a word at a time, and needs about ten
// operations to count the 1 bits in each byte of a word.
//
// # An example
//
// Half of a byte, a nibble, has only 16 values, so a list of 16 bytes can hold the
// number of 1 bits in each. The instruction VPSHUFB looks up 32 nibbles in such a
// list at once. Two look-ups and an addition count the bits of 32 bytes:
//
//	byte          10110001  00000111
//	high nibble   1011 → 3  0000 → 0
//	low nibble    0001 → 1  0111 → 3
//	sum                  4         3
//
// The change: a mask of 256 bits is one vector of AVX2, or two of NEON, which has
// an instruction that counts the bits of each byte. The other hot loops, from
// sieving to multiplying the two colours' counts, use vectors too.
//
// The cost: ten kernels in assembly for each instruction set. It needs arm64, or
// an amd64 CPU with AVX2. Elsewhere, and with the purego build tag, Count returns an error.
//
// # Words in the code
//
// The kernel below is colourjoin's tally, which counts the pairs that fit.
// docs/assembly.md says how to read it.
//
//   - A key is a way to fill a colour's odd rows, and a probe is a way to fill its even rows.
//   - A probe's tail is the queens that are still to be tested. It names two masks in the table, and their AND has a 1 for each key that fits.
//   - A group is two probes with the same columns.
//   - The tile is a small array that holds the sums of the bytes.
//
//nqueens:show variants/coloursimd tallyVector
package coloursimd
