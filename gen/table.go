package main

import (
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/avx2"
	"github.com/nqueens/nqueens/internal/emit/avx512"
	"github.com/nqueens/nqueens/internal/emit/neon"
)

// table describes the project's own rungs, from the bottom of the ladder up.
// emit.Entry explains the columns. Each rung is the package variants/<Name>,
// which exports a Rung of its driver's type. A user's rung needs no row here.
var table = []emit.Entry{
	{
		Name: "recursive", QuickN: 12, Role: emit.Textbook,
		Idea: "The textbook solver: compare each square with every earlier queen.",
		Spec: &emit.Spec{State: emit.Scan, Control: emit.Recursive, Symmetry: emit.None},
	},
	{
		Name: "iterative", Parent: "recursive", QuickN: 12,
		Idea: "The same search on an explicit stack.",
		Spec: &emit.Spec{State: emit.Scan, Control: emit.Stack, Symmetry: emit.None},
	},
	{
		Name: "tables", Parent: "recursive", QuickN: 13,
		Idea: "Flags for columns and diagonals make the safety check O(1).",
		Spec: &emit.Spec{State: emit.Tables, Control: emit.Recursive, Symmetry: emit.None},
	},
	{
		Name: "bitmask", Parent: "tables", QuickN: 14, Rank: 1, Role: emit.Standard,
		Idea: "The flags become three words, and only free squares are visited.",
		Spec: &emit.Spec{State: emit.Bitmask, Control: emit.Recursive, Symmetry: emit.None},
	},
	{
		Name: "unrolled", Parent: "bitmask", QuickN: 14, Rank: 2,
		Idea: "One function per size: nested loops, constant masks, no calls.",
		Spec: &emit.Spec{State: emit.Bitmask, Control: emit.Unrolled, Symmetry: emit.None},
	},
	{
		Name: "mirror", Parent: "unrolled", QuickN: 15, Rank: 3, DefaultFromN: 1,
		Idea: "Search half of the first row and double the count.",
		Spec: &emit.Spec{State: emit.Bitmask, Control: emit.Unrolled, Symmetry: emit.Mirror},
	},
	{
		Name: "branchless", Parent: "mirror", QuickN: 15, Rank: 4, DefaultFromN: 11,
		Idea: "Advance batches of boards, so that no branch depends on the data.",
	},
	{
		Name: "simd", Parent: "branchless", QuickN: 16, Rank: 6, DefaultFromN: 10,
		Idea:   "The same step on eight boards at once, in AVX2 assembly.",
		Driver: "batch", Assembly: []emit.Emitter{avx2.Step},
	},
	{
		Name: "meet", Parent: "mirror", QuickN: 17, Rank: 5, DefaultFromN: 12,
		Idea:   "Enumerate half boards and join them on their diagonals.",
		Probes: emit.MeetProbes,
	},
	{
		Name: "meetsimd", Parent: "meet", QuickN: 18, Rank: 7,
		Idea:   "The join's hot loops in AVX2 assembly.",
		Driver: "halfboard", Assembly: []emit.Emitter{avx2.Meet},
		Probes: avx2.MeetLayout.ProbeTable,
	},
	{
		Name: "colour", Parent: "mirror", QuickN: 15,
		Idea: "Queens on different colours share no diagonal: search each colour alone, and multiply.",
	},
	{
		Name: "colourslice", Parent: "colour", QuickN: 15,
		Idea: "Fill a colour's odd and even rows apart, and test 64 pairs at once.",
	},
	{
		Name: "colourjoin", Parent: "colourslice", QuickN: 17, Rank: 8, DefaultFromN: 14,
		Idea: "Throw most pairs out before testing them, and count the rest in bulk.",
	},
	{
		Name: "coloursimd", Parent: "colourjoin", QuickN: 18, Rank: 9, DefaultFromN: 14,
		Idea:   "The same hot loops in vector assembly: AVX2 on amd64, NEON on arm64.",
		Driver: "colour/join", Assembly: []emit.Emitter{avx2.Colour, neon.Colour},
	},
	{
		Name: "colour512", Parent: "coloursimd", QuickN: 19, Rank: 10, DefaultFromN: 15,
		Idea:   "The same in AVX-512, which counts bits and packs lanes in one instruction each.",
		Driver: "colour/join", Assembly: []emit.Emitter{avx512.Colour},
	},
	{
		Name: "colourshift", Parent: "colour512", QuickN: 19, Rank: 11, DefaultFromN: 22,
		Idea: "A colour's count does not change when its rows or columns shift or are mirrored, so count each shape once.",
	},
}
