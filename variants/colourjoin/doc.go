// Package colourjoin throws most pairs out before it tests them, and counts the rest in bulk.
//
// The bottleneck: colourslice tests every way to fill a colour's odd rows against
// every way to fill its even rows, though nearly all pairs clash. Then it counts
// each pair that fits on its own.
//
// # An example
//
// On a 12×12 board, give white the odd rows 1, 5 and 11, and the even rows 0, 6
// and 10. We follow the eight ways, A to H, to fill the odd rows with the columns
// 1, 3 and 9, or with 1, 3 and 11. We test them against two ways to fill the even
// rows. Both have a queen on S. One has its other queens on x, and the other on y:
//
//	    0 1 2 3 4 5 6 7 8 9 10 11
//	 0  . . . . . . . . x .  y  .
//	 6  S . . . . . . . . .  .  .
//	10  . . . . . . . . y .  x  .
//
// The queen that they share is their stem, and the others are their tails. First
// we keep only the ways that the stem does not attack, which is called sieving.
// It is done once, however many tails there are:
//
//	                  A B C D   E  F  G  H
//	column in row 1   3 3 9 9   1  3  3 11
//	column in row 5   1 9 1 3  11  1 11  1
//	column in row 11  9 1 3 1   3 11  1  3
//	fits the stem     0 1 0 1   1  0  1  0
//
// Next, each square of a tail gets a mask, with a bit for each way that is left.
// Here a 1 means that the way leaves the square open, so an AND finds those that
// fit. Ways with the same columns go into the same byte of the mask:
//
//	               B D  E G   1s per byte
//	(0, 8) open    1 0  1 1
//	(10, 10) open  1 1  0 1
//	AND: fit x     1 0  0 1   1  1
//	(0, 10) open   1 0  1 1
//	(10, 8) open   1 0  1 1
//	AND: fit y     1 0  1 1   1  2
//	sum                       2  3
//
// We need to know only how many fit, so we count the 1 bits of each byte. That is
// called tallying. The two tails use the same columns, so their counts add up.
// White gains 2 placements on the first set of columns, and 3 on the second.
//
// The change: sieve for each stem, and tally its tails. A real stem has several
// queens, the most central ones, and each rules out about two ways in three.
//
// The cost: memory for the lists, a set-up that loses on small boards, and a long
// driver, which the rungs above share. docs/colourjoin.md has the whole lesson.
//
// # Words in the code
//
//   - A key is a way to fill the odd rows, as a bit for each diagonal that it leaves open. A probe is a way to fill the even rows: a stem and a tail.
//   - A job is some keys, and the probes to test them against.
//   - The stems form a tree. Each node adds one queen, so stems that start alike share their sieving.
//   - Sets of columns are numbered, and a set's number is its place. Thanks to symmetry, only the first places need counting.
//   - An octet is up to eight keys with the same columns, which become one byte of a mask.
//   - A nibble is half of a byte.
//   - A table holds the masks, and a group is two tails with the same columns.
//   - The tile is a small array that holds the sums of the bytes, until they are added to the colour's counts.
//   - A match is a pair that fits. If a colour has few matches, they are counted one by one, and not tallied.
//
//nqueens:show internal/solver/colour/join counter.sieveStems counter.countStem
//nqueens:show variants/colourjoin sieve tally countNibbles addNibbles
package colourjoin
