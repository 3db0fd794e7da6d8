//go:build amd64 && !purego

// Package avx2 says whether the assembly kernels can run.
package avx2

import "golang.org/x/sys/cpu"

// Missing returns why the assembly kernels cannot run, or "" if they can.
func Missing() string {
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		return ""
	}
	return "this CPU has no AVX2"
}
