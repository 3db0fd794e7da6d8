// Package colourjoin sieves the lanes before they are probed, and tallies the matches in bulk.
//
// The bottleneck: colourslice tests every lane against every probe, though
// nearly all pairs clash. Then it counts each pair that fits, a match, on its own.
//
// The change: probes with the same central queens, their stem, are taken
// together. A sieve keeps only the lanes that fit the stem, and those are sliced
// for the probes' other queens, their tails. Where matches are many they are
// tallied: a population count of each byte counts them without looking at one.
//
// The cost: memory for the lists, a set-up that loses on small boards, and a
// long driver. It is package internal/solver/colour/join, and is shared with
// coloursimd and colour512; this package holds its kernels.
//
//nqueens:show internal/solver/colour/join worker.count worker.countBatch
package colourjoin
