//go:build !linux && !darwin && !windows

package counting

func systemMemory() uint64 { return unlimited }
