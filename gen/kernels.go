package main

import (
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/avx2"
	"github.com/nqueens/nqueens/internal/emit/avx512"
	"github.com/nqueens/nqueens/internal/emit/neon"
)

// This file says which generated kernels each of the hand-written rungs gets.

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
