//go:build unix

package paired

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

func TestASuspendedRoundIsRunAgain(t *testing.T) {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	calls := 0
	round := func(context.Context, int, time.Time) (Round, error) {
		calls++
		if calls != 2 {
			return Round{{Ops: 1, Seconds: 1}}, nil
		}
		syscall.Kill(os.Getpid(), syscall.SIGCONT)
		<-resumed
		return Round{{Ops: 1, Seconds: 72}}, nil
	}
	m, err := Trial{Rounds: 4, Round: round}.Measure(t.Context())
	if err != nil || len(m.Rounds) != 4 || m.Mean(0).Seconds != 1 || len(m.Warnings()) != 1 {
		t.Errorf("got %+v, %v", m, err)
	}
}
