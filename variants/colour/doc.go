// Package colour searches the white and the black squares apart, and multiplies.
//
// The bottleneck: mirror meets every solution, and a dead end for each partial
// board. But a diagonal has one colour, so most choices for the white queens
// make no difference to the black ones, and it tries all their combinations.
//
// The change: fix the row set, which says which rows have their queen on a
// white square. Search each colour alone, and count its placements by their
// columns, in a table of cells. White's count times black's is the number of
// solutions in a cell. Two searches of about N/2 queens replace one of N, and
// the driver uses all eight symmetries.
//
// The cost: a search for every row set, which loses on small boards, a table
// that grows fourfold with two more rows, and solutions that are counted but never seen.
//
//nqueens:show internal/solver/colour/bycolour searcher.count
package colour
