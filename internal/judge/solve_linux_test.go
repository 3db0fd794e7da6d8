package judge

import (
	"testing"
	"time"
)

// Each script starts a process that leaves the program's group, and waits until it has.
func TestAProcessThatLeavesItsGroupIsEnded(t *testing.T) {
	const stray = `sh -c 'touch "$0.ready"; exec sleep 1000' "$1" & until [ -e "$1.ready" ]; do sleep 0.01; done; `
	checkNothingIsLeft(t, `exec 3>"$1"; setsid `+stray+"echo 92", Exited)
	checkNothingIsLeft(t, `exec 3>"$1"; setsid env -i `+stray+"yes", Flooded)
	checkNothingIsLeft(t, `exec 3>"$1"; timeout 2000 sleep 1000 & wait`, TimedOut)
}

func TestAStraysMemoryCounts(t *testing.T) {
	const limit = 20 << 20
	script := `(setsid awk 'BEGIN { s = "x"; for (i = 0; i < 26; i++) s = s s; system("sleep 1000") }' &); sleep 1000`
	if outcome := shell(t, script, Limits{Time: time.Minute, Memory: limit}); outcome.Ending != OverMemory {
		t.Errorf("got %+v", outcome)
	}
}
