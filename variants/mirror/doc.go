// Package mirror searches half of the board.
//
// The bottleneck: unrolled finds every solution and, separately, its mirror image.
//
// The change: the first queen goes only in the left half of its row, and each
// solution counts twice. We say that it has the weight 2.
//
// The cost: an odd board has a middle column, whose solutions mirror each
// other and count once. Doubling or dropping it is the classic mistake.
//
// The search is that of unrolled, and is shown for N=6.
//
//nqueens:show internal/solver/backtrack mirrorWeight
package mirror
