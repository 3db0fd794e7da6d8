package main

import (
	"testing"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/verify"
)

func TestSummaryCountsVerdictsAndTakesTheMedianInterval(t *testing.T) {
	run := func(low, high float64, verdict paired.Verdict) outcome {
		return outcome{paired.Interval{Ratio: (low + high) / 2, Low: low, High: high}, verdict}
	}
	for want, outcomes := range map[string][]outcome{
		"1 | 2 | ±1.00%":                {run(1.009, 1.011, paired.Faster), run(1, 1.02, paired.Unresolved), run(0.9, 0.99, paired.Slower)},
		"2 | no interval | no interval": {{verdict: paired.Faster}, {}, {verdict: paired.Faster}},
	} {
		if got := summary(outcomes, 1.01, 0); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASlowedRungStillCountsRight(t *testing.T) {
	want, _ := verify.Published(8)
	got, err := slowed(0.03).Count(8)
	if err != nil || got != want.Total {
		t.Errorf("got %d, %v", got, err)
	}
}
