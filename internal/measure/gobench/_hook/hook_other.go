//go:build !linux

package testing

import "time"

// Only on Linux do benchmarks share a CPU.

type hookThread struct{}

func hookCPUTime() time.Duration                        { return 0 }
func hookHoldToCPU(int) bool                            { return false }
func hookThisThread() hookThread                        { return hookThread{} }
func (hookThread) asleepSince(hookThread) time.Duration { return 0 }
