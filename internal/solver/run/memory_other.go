//go:build !linux && !darwin && !windows

package run

func systemMemory() uint64 { return unlimited }
