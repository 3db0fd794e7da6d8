package main

import (
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

func TestEstimateSamplesTheNamedRung(t *testing.T) {
	// The two split a board differently, so the units show which one ran.
	for variant, want := range map[string]string{
		"bitmask": "8 of the 8 units of N=8, with bitmask",
		"mirror":  "4 of the 4 units of N=8, with mirror",
	} {
		got := runIn(t, t.TempDir(), "", "estimate", "8", "--budget", "1h", "--variant", variant)
		if !strings.Contains(got.stdout, want) || !strings.Contains(got.stdout, "92, exactly") {
			t.Errorf("%s: got %+v, want %q and the count 92", variant, got, want)
		}
	}
}

func TestEstimateRefusesARungThatCannotCount(t *testing.T) {
	for variant, want := range map[string]string{
		"no-such":  "unknown variant",
		"unrolled": "up to size 20",
		"":         "--variant is empty",
	} {
		got := runIn(t, t.TempDir(), "", "estimate", "21", "--variant", variant)
		if !got.isOneLine(exit.StatusUsage, want) {
			t.Errorf("%q: got %+v, want %q", variant, got, want)
		}
	}
}
