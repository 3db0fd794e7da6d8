package worker

import "runtime"

const (
	ballastBytes = 10 << 20
	pageBytes    = 4 << 10
)

// HoldBallast gives the program the heap of one that has 10 MiB in use, until release is called.
//
// Every collection scans all of a program's data. With Go's smallest heap they
// come so often that a solver's time would depend on the program around it. The
// heap may grow by as much as is in use, so a block that is never touched spaces them out.
func HoldBallast() (release func()) {
	ballast := make([]byte, ballastBytes)
	return func() { runtime.KeepAlive(ballast) }
}

// garbage keeps the compiler from leaving out what warmHeap does.
var garbage []byte

// warmHeap has the system supply the pages that garbage will cycle through. A
// process that lives for one round would otherwise spend much of it on that.
func warmHeap() {
	for range 3 * ballastBytes / 2 / pageBytes {
		garbage = make([]byte, pageBytes)
		garbage[0] = 1
	}
}
