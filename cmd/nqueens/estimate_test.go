package main

import (
	"encoding/json"
	"math/big"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/long"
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

func TestEstimateShowsCountsPast64Bits(t *testing.T) {
	low := new(big.Int).Lsh(big.NewInt(1), 64)
	high := new(big.Int).Lsh(low, 1)
	r := newEstimateResult(29, "coloursimd", long.SampleOptions{}, long.Estimate{Projection: long.Projection{About: high, Low: low, High: high}})
	encoded, _ := json.Marshal(r)
	for _, want := range []string{
		"about 3.689e+19; 95% interval 18446744073709551616 to 36893488147419103232",
		"28898919943828158328, inside the interval",
		"no second computation",
		`"count_low":"18446744073709551616"`,
		`"published":"28898919943828158328"`,
		`"core_seconds":null`,
	} {
		if got := r.text() + string(encoded); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func TestASampleThatChanceCannotExplainContradictsTheCount(t *testing.T) {
	about := func(count, margin int64) long.Projection {
		return long.Projection{About: big.NewInt(count), Low: big.NewInt(count - margin), High: big.NewInt(count + margin)}
	}
	for _, c := range []struct {
		name  string
		count long.Projection
		wrong bool
	}{
		{"inside", about(700, 30), false},
		{"a near miss of a sound rung", about(700, 20), false},
		{"far too low", about(600, 20), true},
		{"far too high", about(900, 20), true},
		{"no interval", long.Projection{About: big.NewInt(9000), AtLeast: big.NewInt(724)}, false},
		{"a part above the whole", long.Projection{About: big.NewInt(9000), AtLeast: big.NewInt(725)}, true},
	} {
		r := newEstimateResult(10, "bitmask", long.SampleOptions{}, long.Estimate{Projection: c.count, SampledUnits: 100})
		if err := r.contradiction(t.Context()); (err != nil) != c.wrong {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
