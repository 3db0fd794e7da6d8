package main

import (
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/avx2"
	"github.com/nqueens/nqueens/internal/emit/avx512"
	"github.com/nqueens/nqueens/internal/emit/neon"
)

// This file says which generated kernels each of the hand-written rungs gets.

const drivers = emit.Module + "/internal/solver/"

func simdKernels(name string) (files, error) {
	step, err := avx2.Step()
	if err != nil {
		return nil, err
	}
	return emit.AssemblyFiles(name, []string{drivers + "batch"}, step)
}

func meetKernels(name string) (files, error) {
	probes, err := emit.MeetProbes(name)
	return files{"probes.go": probes}, err
}

func meetsimdKernels(name string) (files, error) {
	kernels, err := avx2.Meet()
	if err != nil {
		return nil, err
	}
	out, err := emit.AssemblyFiles(name, []string{drivers + "halfboard"}, kernels)
	if err != nil {
		return nil, err
	}
	out["probes.go"], err = emit.MeetProbeTable(name, avx2.MeetLayout)
	return out, err
}

func coloursimdKernels(name string) (files, error) {
	amd64, err := avx2.Colour()
	if err != nil {
		return nil, err
	}
	arm64, err := neon.Colour()
	if err != nil {
		return nil, err
	}
	return emit.AssemblyFiles(name, []string{drivers + "colour/join"}, amd64, arm64)
}

func colour512Kernels(name string) (files, error) {
	kernels, err := avx512.Colour()
	if err != nil {
		return nil, err
	}
	return emit.AssemblyFiles(name, []string{drivers + "colour/join"}, kernels)
}
