// Package colour512 runs the hot loops of colourjoin in AVX-512 assembly.
//
// The bottleneck: AVX2 has no instruction that counts bits, and none that moves the
// chosen lanes of a vector to its front. coloursimd does both jobs with look-ups.
//
// # An example
//
// This is what it takes to count the 1 bits in each byte of a vector:
//
//	AVX2, 32 bytes    AVX-512, 64 bytes
//	VPSRLW            VPOPCNTB
//	VPAND    twice
//	VPSHUFB  twice
//	VPADDB
//
// The change: a mask has 512 bits, VPOPCNTB counts them, and another single
// instruction, called compress, packs the lanes that are worth keeping.
//
// The cost: wider masks are less often full, and listing the placements is no
// quicker, so twice the width is far from twice the speed. It needs AVX-512 with
// the extensions VBMI, VBMI2 and BITALG, as from Ice Lake and Zen 4 on.
// Elsewhere, and with the purego build tag, Count returns an error.
//
// # Words in the code
//
// The kernel below is colourjoin's tally, which counts the pairs that fit.
// docs/assembly.md says how to read it.
//
//   - A key is a way to fill a colour's odd rows, and a probe is a way to fill its even rows.
//   - A probe's tail is the queens that are still to be tested. It names two masks in the table, and their AND has a 1 for each key that fits.
//   - A nibble is half of a byte.
//   - A group is two probes with the same columns.
//   - The tile is a small array that holds the sums of the bytes.
//
//nqueens:show variants/colour512 tallyVector
package colour512
