// Package unrolled has one function for each board size.
//
// The bottleneck: bitmask does so little for each board that half of its
// instructions go to the call, the test for the last row, the mask of all
// columns and the saved registers. All rows also share one loop branch, although
// a high row has many free squares and a low one hardly any.
//
// The change: the recursion becomes nested loops with a constant mask. Each
// row has its own branch to predict, and the last row needs no loop. That halves
// the instructions, but most of the mispredictions remain.
//
// The cost: code for every size, which only a generator would write, and so a
// largest size. The driver fills the first rows, so that no function nests
// more than 12 deep and each call is short enough to cancel between.
//
// The code below is that for N=6. The other sizes are in sizes.go.
//
//nqueens:show variants/unrolled complete search6
package unrolled
