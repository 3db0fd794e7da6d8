//go:build !linux

package gobench

import "time"

// canLook says whether the system tells what another process's threads do.
const canLook = false

func cpuTime(int) time.Duration { return 0 }

func busyThreads(int) map[string]time.Duration { return nil }
