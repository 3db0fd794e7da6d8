// Package meet lists the half boards once, and counts the pairs that fit together.
//
// The bottleneck: every backtracker searches the bottom half of the board again
// for each top half, although all tops that use the same columns leave the same
// columns to the bottom.
//
// # An example
//
// Cut a 6×6 board in two, and number its rows and columns from 0. Give the top
// the columns 0, 2 and 4, and the bottom the others. Each half can then be filled
// in two ways. These two fit together:
//
//	   0 1 2 3 4 5
//	0  . . . . Q .
//	1  . . Q . . .
//	2  Q . . . . .
//	3  . . . . . Q
//	4  . . . Q . .
//	5  . Q . . . .
//
// A top and a bottom can clash only on a diagonal that crosses the cut. We name a
// diagonal by its column minus its row, and an antidiagonal by its column plus its
// row. Each half is reduced to its key, which has a 1 for each of those that it holds:
//
//	                 diagonal  antidiagonal
//	              -2 -1 0 1 2  3 4 5 6 7
//	top    0 2 4   0  0 1 1 1  1 0 0 1 0
//	top    4 2 0   1  0 0 1 0  1 1 0 0 0
//	bottom 1 3 5   1  1 1 0 0  0 1 0 0 1
//	bottom 5 3 1   0  1 0 0 1  0 0 0 1 1
//
// Two halves form a solution when their keys share no 1. Only 4 2 0 with 5 3 1 does.
//
// The change: for each way to share out the columns, list the tops and the bottoms
// once, and count the pairs of keys that fit. Now read the table downwards. The
// column of a diagonal says which keys hold it. If we store the keys by these
// columns, one operation on a word tests 64 keys at once. This is called bit slicing.
//
// # Counting an eighth of the solutions
//
// Mirroring the board, or turning it upside down, gives another way to share out
// the columns, with the same count. That saves a factor of four. The last factor
// of two comes from the transpose, which swaps the rows with the columns.
//
// In the board above, mark each column T or B for a queen in the top or the
// bottom, and each row L or R for a queen on the left or the right. Read each half
// of the marks from the centre outwards, and write a 1 wherever the letter changes.
// That binary number is its rank:
//
//	columns 2 1 0   T B T   11 = 3
//	columns 3 4 5   B T B   11 = 3
//	rows    2 1 0   L L R   01 = 1
//	rows    3 4 5   R R L   01 = 1
//
// Compare the higher rank of the columns, 3, with that of the rows, 1. In the
// transpose the two change places, so the columns win in exactly one of the two
// boards. We count that one twice, and never build the other. If the ranks are
// equal, the boards are tied, and each counts once.
//
// The cost: memory for the lists, a set-up that loses on small boards, and
// solutions that are counted but never seen. docs/meet.md has the whole lesson.
//
// # Words in the code
//
//   - A unit is one way to share out the columns, and its weight is the number of such ways that it stands for.
//   - A part describes some halves that are still to be listed, and a chunk is as many keys as we hold at once.
//   - A plane is up to 256 keys of the longer list, bit-sliced. A block is the one or two planes in use.
//   - A probe is a key of the shorter list, as it is tested against a block.
//   - A group is up to nine diagonals. Its table has a row for each combination of them, which marks the keys that hold none of the combination.
//
//nqueens:show internal/solver/halfboard worker.count worker.joinParts rank Plane
//nqueens:show variants/meet slice probe4x256
package meet
