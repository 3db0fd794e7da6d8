// Package branchless advances batches of boards, so that no branch depends on the data.
//
// The bottleneck: in mirror, whether a board has another free square follows no
// pattern. The CPU guesses the way of each branch, and a wrong guess, called a
// misprediction, throws away the work that it began.
//
// The idea alone: both of these loops keep the boards that have a free square.
// The second stores every board, and the next one overwrites a store that was
// not wanted. It leaves the CPU nothing to guess.
//
//	for _, b := range boards {        for _, b := range boards {
//	    if b.free != 0 {                  kept[n] = b
//	        kept[n] = b                   n += oneIfAny(b.free)
//	        n++                       }
//	    }
//	}
//
// The change: that needs many boards at once, so each row has a buffer of them.
// The kernel, step, gives each board one queen, and uses the idea twice: to keep
// the board if it has another square to try, and to keep the new board, its
// child, if the next row has a free square. With memory enough, the whole search would be:
//
//	for each row but the last:
//	    while the row has boards:
//	        step(the row, the next row)
//	the count is the number of boards in the last row
//
// The driver, which simd shares, takes the same steps in another order to save
// memory. Its function advance steps a batch of 256 boards at a time. Whenever the
// next row has a full batch, it deals with that first, so no row ever holds two.
//
// The cost: boards live in memory, not in registers, and every one is stored
// twice. It runs more instructions than mirror, so the gain depends on what a
// misprediction costs the CPU. But the loop is one that vectors can run.
//
//nqueens:show variants/branchless step oneIfAny
//nqueens:show internal/solver/batch Boards search.finish search.advance
package branchless
