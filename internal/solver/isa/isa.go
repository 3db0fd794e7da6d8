// Package isa describes the instruction sets that kernels are written for. The
// generator and the rungs read the same values, so the features that a kernel
// may use are the ones that are checked before it runs.
package isa

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// A Set is an instruction set.
type Set struct {
	Name string
	// Arch is its GOARCH, and the suffix of the files that use it.
	Arch string
	// Registers is the number of vectors that fit the CPU at once.
	Registers int
	// Features are all that its kernels may use beyond what every CPU of the architecture has.
	Features []Feature
}

// A Feature is an extension of a CPU, under the name that avo has for it if we generate code with it.
type Feature struct {
	Name string
	// Present is true if the CPU has it and the operating system saves its registers.
	Present bool
}

// AVX2 has 256-bit vectors. Nearly every amd64 CPU since 2015 runs it.
var AVX2 = &Set{Name: "AVX2", Arch: "amd64", Registers: 16, Features: []Feature{
	{"AVX2", cpu.X86.HasAVX2},
	{"AVX", cpu.X86.HasAVX},
	{"BMI", cpu.X86.HasBMI1},
	{"POPCNT", cpu.X86.HasPOPCNT},
}}

// AVX512 has 512-bit vectors, with the extensions for bytes that Intel's CPUs
// have had since Ice Lake, and AMD's since Zen 4.
var AVX512 = &Set{Name: "AVX-512", Arch: "amd64", Registers: 32, Features: []Feature{
	{"AVX512F", cpu.X86.HasAVX512F},
	{"AVX512BW", cpu.X86.HasAVX512BW},
	{"AVX512CD", cpu.X86.HasAVX512CD},
	{"AVX512DQ", cpu.X86.HasAVX512DQ},
	{"AVX512VL", cpu.X86.HasAVX512VL},
	{"AVX512VBMI", cpu.X86.HasAVX512VBMI},
	{"AVX512VBMI2", cpu.X86.HasAVX512VBMI2},
	{"AVX512VPOPCNTDQ", cpu.X86.HasAVX512VPOPCNTDQ},
	{"AVX512BITALG", cpu.X86.HasAVX512BITALG},
	{"AVX", cpu.X86.HasAVX},
	{"BMI", cpu.X86.HasBMI1},
	{"POPCNT", cpu.X86.HasPOPCNT},
}}

// NEON has 128-bit vectors. Go runs on no arm64 CPU without it.
var NEON = &Set{Name: "NEON", Arch: "arm64", Registers: 32}

// Native returns the one of some sets that is for this architecture, or else the first.
func Native(sets ...*Set) *Set {
	for _, s := range sets {
		if s.Arch == runtime.GOARCH {
			return s
		}
	}
	return sets[0]
}

// Constraint is the build constraint of the set's assembly.
func (s *Set) Constraint() string { return s.Arch + " && !purego" }

// Missing returns why this machine or build cannot run the set's kernels, or
// "" if it can. A nil Set stands for plain Go, which runs everywhere.
func (s *Set) Missing() string {
	switch {
	case s == nil:
		return ""
	case runtime.GOARCH != s.Arch && s.Name == "":
		return fmt.Sprintf("it needs %s, and this is %s", s.Arch, runtime.GOARCH)
	case runtime.GOARCH != s.Arch:
		return fmt.Sprintf("it needs %s with %s, and this is %s", s.Arch, s.Name, runtime.GOARCH)
	case pureGo:
		return "built with the purego tag"
	}
	for _, feature := range s.Features {
		if !feature.Present {
			return "this CPU has no " + feature.Name
		}
	}
	return ""
}

// AMD64 returns the set of a rung that needs amd64, with some features. They
// are named like the fields of cpu.X86 without "Has", as in AMD64("AVX2", "BMI2").
func AMD64(features ...string) *Set { return declare("amd64", cpu.X86, features) }

// ARM64 is like AMD64, with the fields of cpu.ARM64.
func ARM64(features ...string) *Set { return declare("arm64", cpu.ARM64, features) }

func declare(arch string, flags any, names []string) *Set {
	set := &Set{Name: strings.Join(names, " and "), Arch: arch}
	for _, name := range names {
		flag := reflect.ValueOf(flags).FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, "Has"+name) })
		if !flag.IsValid() {
			name += ": golang.org/x/sys/cpu knows no such feature of " + arch
		}
		set.Features = append(set.Features, Feature{Name: name, Present: flag.IsValid() && flag.Bool()})
	}
	return set
}
