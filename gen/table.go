package main

import (
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/avx2"
	"github.com/nqueens/nqueens/internal/emit/avx512"
	"github.com/nqueens/nqueens/internal/emit/neon"
)

// A row of the table describes one rung: its entry in the catalogue, and what to generate for it.
type row struct {
	emit.Entry
	// spec is set for a backtracking rung, whose solver and twin are both generated from it.
	spec *emit.Spec
	// kernels is set for a rung that is written by hand, except for some kernels.
	// It returns their files by name, given the name of the rung.
	kernels func(name string) (files, error)
}

// table describes the project's own rungs, from the bottom of the ladder up.
// emit.Entry explains the columns. Each rung is the package variants/<Name>,
// which exports a Rung of its driver's type. A user's rung needs no row here.
var table = []row{
	{
		Entry: emit.Entry{
			Name: "recursive", QuickN: 12, Role: emit.Textbook,
			Idea: "The textbook solver: compare each square with every earlier queen.",
		},
		spec: &emit.Spec{State: emit.Scan, Control: emit.Recursive, Symmetry: emit.None},
	},
	{
		Entry: emit.Entry{
			Name: "iterative", Parent: "recursive", QuickN: 12,
			Idea: "The same search on an explicit stack.",
		},
		spec: &emit.Spec{State: emit.Scan, Control: emit.Stack, Symmetry: emit.None},
	},
	{
		Entry: emit.Entry{
			Name: "tables", Parent: "recursive", QuickN: 13,
			Idea: "Flags for columns and diagonals make the safety check O(1).",
		},
		spec: &emit.Spec{State: emit.Tables, Control: emit.Recursive, Symmetry: emit.None},
	},
	{
		Entry: emit.Entry{
			Name: "bitmask", Parent: "tables", QuickN: 14, Rank: 1, Role: emit.Standard,
			Idea: "The flags become three words, and only free squares are visited.",
		},
		spec: &emit.Spec{State: emit.Bitmask, Control: emit.Recursive, Symmetry: emit.None},
	},
	{
		Entry: emit.Entry{
			Name: "unrolled", Parent: "bitmask", QuickN: 14, Rank: 2,
			Idea: "One function per size: nested loops, constant masks, no calls.",
		},
		spec: &emit.Spec{State: emit.Bitmask, Control: emit.Unrolled, Symmetry: emit.None},
	},
	{
		Entry: emit.Entry{
			Name: "mirror", Parent: "unrolled", QuickN: 15, Rank: 3, DefaultFromN: 1,
			Idea: "Search half of the first row and double the count.",
		},
		spec: &emit.Spec{State: emit.Bitmask, Control: emit.Unrolled, Symmetry: emit.Mirror},
	},
	{
		Entry: emit.Entry{
			Name: "branchless", Parent: "mirror", QuickN: 15, Rank: 4, DefaultFromN: 11,
			Idea: "Advance batches of boards, so that no branch depends on the data.",
		},
	},
	{
		Entry: emit.Entry{
			Name: "simd", Parent: "branchless", QuickN: 16, Rank: 6, DefaultFromN: 10,
			Idea: "The same step on eight boards at once, in AVX2 assembly.",
		},
		kernels: simdKernels,
	},
	{
		Entry: emit.Entry{
			Name: "meet", Parent: "mirror", QuickN: 17, Rank: 5, DefaultFromN: 12,
			Idea: "Enumerate half boards and join them on their diagonals.",
		},
		kernels: meetKernels,
	},
	{
		Entry: emit.Entry{
			Name: "meetsimd", Parent: "meet", QuickN: 18, Rank: 7,
			Idea: "The join's hot loops in AVX2 assembly.",
		},
		kernels: meetsimdKernels,
	},
	{
		Entry: emit.Entry{
			Name: "colour", Parent: "mirror", QuickN: 15,
			Idea: "Queens on different colours share no diagonal: search each colour alone, and multiply.",
		},
	},
	{
		Entry: emit.Entry{
			Name: "colourslice", Parent: "colour", QuickN: 15,
			Idea: "Fill a colour's odd and even rows apart, and test 64 pairs at once.",
		},
	},
	{
		Entry: emit.Entry{
			Name: "colourjoin", Parent: "colourslice", QuickN: 17, Rank: 8, DefaultFromN: 14,
			Idea: "Throw most pairs out before testing them, and count the rest in bulk.",
		},
	},
	{
		Entry: emit.Entry{
			Name: "coloursimd", Parent: "colourjoin", QuickN: 18, Rank: 9, DefaultFromN: 14,
			Idea: "The same hot loops in vector assembly: AVX2 on amd64, NEON on arm64.",
		},
		kernels: coloursimdKernels,
	},
	{
		Entry: emit.Entry{
			Name: "colour512", Parent: "coloursimd", QuickN: 19, Rank: 10, DefaultFromN: 15,
			Idea: "The same in AVX-512, which counts bits and packs lanes in one instruction each.",
		},
		kernels: colour512Kernels,
	},
	{
		Entry: emit.Entry{
			Name: "colourshift", Parent: "colour512", QuickN: 19, Rank: 11, DefaultFromN: 22,
			Idea: "A colour's count does not change when its rows or columns shift or are mirrored, so count each shape once.",
		},
	},
}

// These say which generated kernels each of the hand-written rungs gets.

func simdKernels(name string) (files, error) {
	return emit.AssemblyFiles(name, "batch", avx2.Step)
}

func meetKernels(name string) (files, error) {
	probes, err := emit.MeetProbes(name)
	return files{"probes.go": probes}, err
}

func meetsimdKernels(name string) (files, error) {
	out, err := emit.AssemblyFiles(name, "halfboard", avx2.Meet)
	if err != nil {
		return nil, err
	}
	out["probes.go"], err = emit.MeetProbeTable(name, avx2.MeetLayout)
	return out, err
}

func coloursimdKernels(name string) (files, error) {
	return emit.AssemblyFiles(name, "colour/join", avx2.Colour, neon.Colour)
}

func colour512Kernels(name string) (files, error) {
	return emit.AssemblyFiles(name, "colour/join", avx512.Colour)
}
