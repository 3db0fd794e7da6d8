package worker

import (
	"testing"
	"time"
)

func TestWorkPaysForItsThreadsAndItsSleepButNotForOtherPrograms(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		after thread // 10 ms later
		want  time.Duration
	}{
		"another program had the CPU":  {thread{id: 1, ran: 4 * ms, allRan: 5 * ms}, 4 * ms},
		"it slept":                     {thread{id: 1, ran: 4 * ms, allRan: 4 * ms, sleeps: 1}, 10 * ms},
		"its own thread had the CPU":   {thread{id: 1, ran: 4 * ms, allRan: 10 * ms}, 10 * ms},
		"its own threads had two CPUs": {thread{id: 1, ran: 10 * ms, allRan: 20 * ms}, 20 * ms},
		"the system does not tell":     {thread{}, 10 * ms},
	} {
		if got := test.after.chargeSince(thread{id: 1}, 10*ms); got != test.want {
			t.Errorf("%s: charged %v, want %v", name, got, test.want)
		}
	}
}
