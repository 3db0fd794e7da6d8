package measure

import (
	"bytes"
	"context"
	"runtime/pprof"
	"time"

	"github.com/nqueens/nqueens/internal/measure/results"
)

// profileTime gives the profiler, which samples 100 times a second, enough to go on.
const profileTime = 2 * time.Second

// Profiles returns a CPU profile of each rung among keys, at its largest size.
// It runs apart from the rounds, so that profiling slows no timing.
func Profiles(ctx context.Context, keys []results.Key) (map[string][]byte, error) {
	largest := map[string]results.Key{}
	for _, key := range keys {
		if key.N > largest[key.Name].N {
			largest[key.Name] = key
		}
	}
	profiles := map[string][]byte{}
	for name, key := range largest {
		profile, err := Rung(key).profile(ctx)
		if err != nil {
			return nil, err
		}
		profiles[name] = profile
	}
	return profiles, nil
}

func (c Case) profile(ctx context.Context) ([]byte, error) {
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return nil, err
	}
	var err error
	for start := time.Now(); err == nil && time.Since(start) < profileTime; {
		_, err = c.Time(ctx, 1)
	}
	pprof.StopCPUProfile()
	return profile.Bytes(), err
}
