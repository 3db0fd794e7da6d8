// Package colourshift counts each shape of a colour's rows and columns only once.
//
// The bottleneck: the join's kernels have no hot spot left, but most of what
// they count has been counted before. A colour's queens attack each other in the
// same way if all of them are moved by two rows or columns, or are mirrored.
//
// The change: a unit takes a path of row sets that are flips of each other, and
// at each step one colour keeps its table of counts. Within a table, only the
// cells that touch an edge of the board are counted, and the others are looked up.
//
// The cost: tables take memory, and looking up takes time, so small boards lose.
// Odd boards have no such flips, and are counted as the parent counts them.
// It runs on the kernels of colour512, or else those of coloursimd or colourjoin.
//
//nqueens:show internal/solver/colour/join worker.walk side.slid
package colourshift
