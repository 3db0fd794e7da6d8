// Package simd runs the branchless step on eight boards at once, in AVX2 assembly.
//
// The bottleneck: branchless never stalls, so its time is its instruction count.
//
// The change: a vector holds one field of eight boards. The boards worth
// keeping are moved to the front of the vector by a permutation from a table,
// and stored together.
//
// The cost: it needs an amd64 CPU with AVX2. Elsewhere, and with the purego
// build tag, Count returns an error.
package simd
