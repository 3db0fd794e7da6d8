// Package simd runs the branchless step on eight boards at once, in AVX2 assembly.
//
// The bottleneck: branchless hardly ever mispredicts a branch, so what is left
// to save is instructions.
//
// The change: a vector holds one field of eight boards, one in each lane. An
// index cannot grow by 0 or 1 for each lane, so the boards worth keeping are
// moved to the front by a permutation, and all eight are stored:
//
//	lane              0  1  2  3  4  5  6  7
//	board             a  b  c  d  e  f  g  h
//	has a square      0  1  0  0  1  1  0  0   VPCMPGTD, VMOVMSKPS: a mask
//	take from lane    1  4  5  0  0  0  0  0   the mask's entry in packLanes
//	stored            b  e  f  a  a  a  a  a   VPERMD, for each field
//
// The index then grows by the mask's population count, 3, so the next store
// overwrites the five that are not wanted. In the assembly, Cols, Diag, Anti and
// Free are the offsets of those arrays in a batch.Boards. docs/assembly.md says
// how to read the rest.
//
// The cost: the packing takes instructions of its own, so eight lanes save a
// factor of five or six. It needs an amd64 CPU with AVX2. Elsewhere, and with
// the purego build tag, Count returns an error.
//
//nqueens:show variants/simd stepAVX2
package simd
