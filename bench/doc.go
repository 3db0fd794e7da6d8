// Package bench holds the ladder's benchmarks, for go test and benchstat:
//
//	go test -bench . -count 10 ./bench > ladder.txt
//	go tool benchstat -col /variant ladder.txt
//
// nqueens bench times the same bodies in interleaved rounds, which is quicker
// and fairer on a noisy machine. See docs/measuring.md.
package bench
