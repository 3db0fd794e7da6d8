// Package colourslice lists each colour's two lattices, and joins them bit-sliced.
//
// The bottleneck: colour searches the queens of a colour together. So it places
// the same queens in the even rows again for each way to fill the odd ones, and
// most of its searches end in a dead end and a mispredicted branch.
//
// The change: a colour's squares in the odd rows are one lattice, and those in
// the even rows another. The two share no row and no column, so each is filled
// alone, and two placements fit if they share no diagonal. Those of the odd rows
// are the lanes. A block stores 64 lanes sideways, with a word for each diagonal
// and a bit in it for each lane. A probe, which is a placement of the even rows,
// is then tested against all 64 by an OR of its diagonals' words:
//
//	lane                    3 2 1 0
//	holds diagonal 4        0 1 0 0
//	holds antidiagonal 9    0 1 0 1
//	clashes with the probe  0 1 0 1   the OR, for a probe with one queen on both
//	fits                    1 0 1 0
//
// What depends on one placement alone is worked out once, as it is listed: its
// part of a cell's index, and whether symmetry leaves its columns out.
//
// The cost: every lane meets every probe, where a search stops at the first
// clash, and each pair that fits is still counted on its own. colourjoin mends both.
package colourslice
