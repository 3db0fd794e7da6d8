// Package colour512 runs the hot loops of colourjoin in AVX-512 assembly.
//
// The bottleneck: coloursimd spends most of a probe's instructions on the
// population count, and packs the lanes that fit with a table of permutations.
//
// The change: a block has 512 lanes, one instruction counts the bits of 64
// bytes, and compress packs the lanes that fit.
//
// The cost: wider blocks are less often full, and listing the placements is no
// quicker, so twice the width is far from twice the speed. It needs AVX-512 with
// the extensions VBMI, VBMI2 and BITALG, as from Ice Lake and Zen 4 on.
// Elsewhere, and with the purego build tag, Count returns an error.
//
//nqueens:show variants/colour512 tallyVector
package colour512
