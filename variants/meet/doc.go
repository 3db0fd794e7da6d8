// Package meet counts by joining half boards, in plain Go.
//
// The bottleneck: every backtracker searches the bottom half of the board
// again for each top half, although all tops that use the same columns face
// the same bottoms.
//
// The change: for each set of columns, list the tops and the bottoms once, as
// keys of the diagonals that cross the middle. A top and a bottom form a
// solution when their keys share no bit, and bit slicing tests one key against
// 256 at a time. All eight symmetries are used, where mirror uses two.
//
// The cost: memory for the lists, a set-up that loses on small boards, and
// solutions that are counted but never seen. The driver, shared with meetsimd,
// is package internal/solver/halfboard; this package holds its kernels.
//
//nqueens:show internal/solver/halfboard worker.count joiner joiner.join joiner.descend
package meet
