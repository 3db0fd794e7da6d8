package bench

import (
	"bytes"
	"context"
	"runtime/pprof"
	"time"

	"github.com/nqueens/nqueens/internal/timing"
)

// profileTime gives the profiler, which samples 100 times a second, enough to go on.
const profileTime = 2 * time.Second

// profiles returns a CPU profile of each rung among the benchmarks, at its largest size.
// It runs apart from the rounds, so that profiling slows no timing.
func profiles(ctx context.Context, benchmarks []timing.Benchmark) (map[string][]byte, error) {
	largest := map[string]*timing.Subject{}
	for _, b := range benchmarks {
		if largest[b.Name] == nil || b.N > largest[b.Name].N {
			largest[b.Name] = b.Subject
		}
	}
	all := map[string][]byte{}
	for name, subject := range largest {
		var profile bytes.Buffer
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return nil, err
		}
		err := subject.KeepBusy(ctx, profileTime)
		pprof.StopCPUProfile()
		if err != nil {
			return nil, err
		}
		all[name] = profile.Bytes()
	}
	return all, nil
}
