// Package colour searches the white and the black squares apart, and multiplies.
//
// The bottleneck: mirror visits every solution. But all squares of a diagonal have
// one colour, so most choices for the queens on white squares make no difference
// to those on black ones, and mirror tries all their combinations.
//
// # An example
//
// Number the rows and columns of an 8×8 board from 0, and let the corner (0, 0) be
// white. Give the white queens the rows 1, 3, 4 and 6, and the columns 0, 3, 4
// and 7. The black queens get the others. No white queen can now attack a black
// one. White can be placed in two ways, W and w, and black in one, B:
//
//	   0 1 2 3 4 5 6 7
//	0  . . . . . B . .
//	1  . . . W . . . w
//	2  . B . . . . . .
//	3  . . . w . . . W
//	4  w . . . W . . .
//	5  . . . . . . B .
//	6  W . . . w . . .
//	7  . . B . . . . .
//
// So these rows and columns give 2 × 1 solutions. The sum of such products, over
// all choices of rows and columns, is the board's 92 solutions.
//
// The change: fix white's rows, search each colour alone, and count its placements
// by the columns that they use. Then multiply. Two searches of about N/2 queens
// replace one of N, and on a large board both factors are large.
//
// The cost: a search for every choice of rows, which loses on small boards, and
// solutions that are counted but never seen. docs/colour.md has the whole lesson.
//
// # Words in the code
//
//   - A row set is a choice of white's rows, and a cell is a choice of its columns.
//   - A colour's table, Ways, has its number of placements for each cell.
//   - Turning or mirroring the board gives other choices with the same count. We count one of them, and its weight says how many it stands for.
//
//nqueens:show variants/colour countRowSet search
package colour
