// Package colourshift counts each shape of a colour's rows and columns only once.
//
// The bottleneck: the colour rungs fill a table for each colour and each choice of
// rows, with the colour's count for every choice of columns. The loops that do it
// have little left to give, but most of those counts have been worked out before.
//
// # An example
//
// On an 8×8 board, give white the rows 1, 3, 4 and 6, numbered from 0. Its queens W
// do not attack each other, and that depends only on the distances between them.
// So it also holds if we shift them all by two columns, to s:
//
//	   0 1 2 3 4 5 6 7
//	1  . W . s . . . .
//	3  . . . . . W . s
//	4  W . s . . . . .
//	6  . . . . W . s .
//
// Mirroring them in column 3 does no harm either. These choices of columns have the
// same shape, and so white has the same count in each:
//
//	                  columns   white's count
//	as it is          0 1 4 5   1
//	shifted by two    2 3 6 7   1
//	mirrored          1 2 5 6   1
//
// The same goes for rows. Leave row 7 alone, and turn the others upside down. White
// does not own row 7, so its rows are only mirrored, and its whole table serves
// again. Next leave row 0 alone, and so on in turn. Each such flip gives a new shape
// only to the colour that owns the row that stays:
//
//	row          0 1 2 3 4 5 6 7   new table
//	start        B W B W W B W B   both
//	row 7 stays  W B W W B W B B   black
//	row 0 stays  W B B W B W W B   white
//	row 7 stays  W W B W B B W B   black
//
// These four row sets need 5 tables, where the earlier rungs fill 8.
//
// The change: take the choices of rows in that order, and keep one table at each
// step. Within a table, count one choice of columns for each shape, and look the
// others up. The hot loops are those of colour512, coloursimd or colourjoin,
// whichever are the widest that the CPU can run.
//
// The cost: whole tables take memory, and looking up takes time, so small boards
// lose. Odd boards gain nothing. docs/colourshift.md has the whole lesson.
//
// # Words in the code
//
//   - A row set is a choice of white's rows. Its odd rows are the lead, and its even rows the partner.
//   - A path is up to eight row sets, each a flip of the one before, and a position is one of them.
//   - A unit is a path, taken with several partners. A group of them walks it together, and a batch is those for which one colour is counted at once.
//   - A row set's weight is the number of row sets that it stands for by symmetry. If it is 0, no table is needed yet.
//   - A cell is a choice of white's columns. A slide is the mirror and the shift that take it to the cell that is counted.
//   - A side is one colour. A lattice is its squares in the odd rows, which keys fill, or in the even rows, which probes fill.
//
//nqueens:show internal/solver/colour/bycolour Board.Move Board.Changed
//nqueens:show internal/solver/colour/join worker.walk side.slid
//nqueens:show variants/colourshift Rung
package colourshift
