package paired

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// A scene is a synthetic machine and two contenders, whose true ratio is known.
type scene struct {
	base, other []float64 // the seconds of each part of a count
	noise       float64   // the spread of each slice's time
	drift       float64   // how far the machine's speed swings
	spikes      float64   // the share of slices that are interrupted
	layouts     float64   // the spread of each round's luck
	tick        float64   // the clock's resolution, or 0
}

func (s scene) truth() float64 {
	var base, other float64
	for part := range s.base {
		base += s.base[part]
		other += s.other[part]
	}
	return base / other
}

func (s scene) measure(random *rand.Rand) *Measurement {
	const rounds, laps = 10, 12
	m := &Measurement{Method: Sliced, Spent: 10 * time.Second}
	now := random.Float64()
	timeSlice := func(seconds float64) float64 {
		seconds *= math.Exp(s.drift*math.Sin(10*now) + s.noise*random.NormFloat64())
		if random.Float64() < s.spikes {
			seconds += 0.004 * random.ExpFloat64()
		}
		now += seconds
		if s.tick > 0 {
			return s.tick * math.Floor(seconds/s.tick+random.Float64())
		}
		return seconds
	}
	for range rounds {
		round := Round{Seconds: make([]float64, 2), Counts: laps}
		luck := math.Exp(s.layouts * random.NormFloat64())
		for range laps {
			var lap Lap
			for part := range s.base {
				turn := []float64{s.base[part] * luck, s.other[part]}
				for _, i := range random.Perm(2) {
					turn[i] = timeSlice(turn[i])
				}
				lap = append(lap, turn)
				round.add(turn, 1)
			}
			round.Laps = append(round.Laps, lap)
		}
		m.Rounds = append(m.Rounds, round)
	}
	return m
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	const ms, runs = 1e-3, 200
	even := []float64{ms, ms, ms, ms}
	slower := []float64{1.03 * ms, 1.03 * ms, 1.03 * ms, 1.03 * ms}
	for name, test := range map[string]struct {
		scene
		widest float64 // the most that the mean margin may be
	}{
		"noise":          {scene{base: even, other: even, noise: 0.03}, 0.006},
		"drift":          {scene{base: slower, other: even, noise: 0.01, drift: 0.4}, 0.003},
		"spikes":         {scene{base: slower, other: even, noise: 0.01, spikes: 0.03}, 0.004},
		"a coarse clock": {scene{base: even, other: even, noise: 0.01, tick: ms / 20}, 0.006},
		"layouts":        {scene{base: even, other: even, noise: 0.01, layouts: 0.02}, 0.02},
		// A median over all slices would call these two the same.
		"a costly set-up": {scene{base: []float64{2 * ms, ms, ms, ms}, other: even, noise: 0.02}, 0.005},
		"uneven units":    {scene{base: []float64{ms, ms, 100 * ms}, other: []float64{2 * ms, 2 * ms, 90 * ms}, noise: 0.02}, 0.008},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		held, margins := 0, 0.0
		for range runs {
			i := test.measure(random).Ratio(1)
			if i.Low <= test.truth() && test.truth() <= i.High {
				held++
			}
			margins += i.High/i.Ratio - 1
		}
		if held < 182 || held > 198 || margins/runs > test.widest {
			t.Errorf("%s: %d of %d intervals hold the truth, with a mean margin of %.4f", name, held, runs, margins/runs)
		}
	}
}

func TestExactTiesAreTheSame(t *testing.T) {
	m := scene{base: []float64{1, 2}, other: []float64{1, 2}}.measure(rand.New(rand.NewPCG(1, 2)))
	if f := m.Judge(1, DefaultPrecision); f.Interval != (Interval{1, 1, 1}) || f.Verdict != Same {
		t.Errorf("got %+v", f)
	}
}

func TestAContendersOwnRareCostIsNotTrimmedAway(t *testing.T) {
	m := scene{base: []float64{1e-3}, other: []float64{1e-3}, noise: 0.01}.measure(rand.New(rand.NewPCG(1, 2)))
	for _, round := range m.Rounds { // one lap in twelve takes thirteen times as long
		round.Laps[5][0][1] += 12e-3
		round.Seconds[1] += 12e-3
	}
	if got := m.Ratio(1); math.Abs(got.Ratio-0.5) > 0.01 {
		t.Errorf("got %+v, want a ratio of 0.5", got)
	}
}

func TestVerdicts(t *testing.T) {
	for want, i := range map[string]Interval{
		"faster by 3.0%":                                        {1.03, 1.02, 1.04},
		"faster by 0.90%":                                       {1.009, 1.007, 1.011},
		"slower by a factor of 4":                               {0.25, 0.24, 0.26},
		"the same within 1%":                                    {1.003, 1.002, 1.004},
		"unresolved: needs a budget of about 1m20s":             {1, 0.9806, 1.0198},
		"unresolved: even a day would not do at this precision": {1, 0.3, 3.3},
	} {
		if got := Judge(i, 0.01, 10*time.Second).Words(); got != want {
			t.Errorf("%+v: got %q, want %q", i, got, want)
		}
	}
}
