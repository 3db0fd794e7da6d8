// Package colourslice fills a colour's odd and even rows apart, and tests 64 pairs at once.
//
// The bottleneck: colour places the same queens in the even rows again for each way
// to fill the odd ones, and most of its searches end in a dead end and a mispredicted branch.
//
// # An example
//
// Give white the rows 1, 3, 4 and 6 of an 8×8 board, as in colour. Its squares in
// the odd rows, o, and those in the even rows, e, share no row and no column:
//
//	   0 1 2 3 4 5 6 7
//	1  . o . o . o . o
//	3  . o . o . o . o
//	4  e . e . e . e .
//	6  e . e . e . e .
//
// So each kind can be filled alone. There are six ways to fill the odd rows, A to F.
// Which of them fit with queens on (4, 4) and (6, 0)? We name a diagonal by its
// column minus its row, and an antidiagonal by its column plus its row. Those two
// queens hold four of them. Each has a word, with a 1 for every way that holds it too:
//
//	                 A B C D E F
//	column in row 1  1 1 3 5 7 7
//	column in row 3  5 7 7 1 1 3
//
//	diagonal 0       1 1 0 0 0 1
//	antidiagonal 8   1 0 0 0 1 1
//	diagonal -6      0 0 0 0 0 0
//	antidiagonal 6   0 0 0 1 0 1
//	OR: clashes      1 1 0 1 1 1
//	NOT: fits        0 0 1 0 0 0
//
// Only C fits, so we add 1 to white's count for the columns 0, 3, 4 and 7.
//
// The change: list the ways to fill each kind of row once, and join the two lists
// as above. A word has room for 64 ways, so the same four ORs test 64 pairs.
//
// The cost: every pair is tested, where a search stops at the first clash, and each
// pair that fits is still counted on its own. docs/colour.md has the whole lesson.
//
// # Words in the code
//
//   - A lattice is one colour's squares in its odd rows, or in its even rows.
//   - A key is a way to fill the odd rows, such as C. A probe is a way to fill the even rows.
//   - A block is up to 64 keys, stored with a word for each diagonal, as above. Storing them so is called bit slicing.
//   - A cell is a choice of white's columns, and ways has a colour's count for each cell.
//
//nqueens:show variants/colourslice join placement block slice block.count
package colourslice
