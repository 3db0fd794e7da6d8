package paired

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// A scene is a made-up machine and two contenders, whose true ratio is known.
// A slice of the base takes a millisecond, and a run three seconds.
type scene struct {
	even    float64 // the share of time that the other takes more in every slice
	lumps   float64 // the share that it takes more in lumps
	oneIn   int     // the slices among which one has a lump
	drift   float64 // how far the machine's speed swings
	spikes  float64 // the share of slices that the machine interrupts
	layouts float64 // the spread of each round's luck
}

func (s scene) truth() float64 { return 1 / (1 + s.even + s.lumps) }

func (s scene) measure(random *rand.Rand) *Measurement {
	const rounds, turns, noise = 10, 150, 0.04
	m := &Measurement{Spent: 3 * time.Second}
	phase := 10 * random.Float64()
	for range rounds {
		round := make(Round, 2)
		luck := math.Exp(s.layouts * random.NormFloat64())
		for range turns {
			phase += 0.01
			slowness := 1 + s.drift*math.Sin(phase)
			work := [2]float64{luck, 1 + s.even}
			if s.oneIn > 0 && random.IntN(s.oneIn) == 0 {
				work[1] += s.lumps * float64(s.oneIn)
			}
			for i := range round {
				milliseconds := work[i] * slowness * (1 + noise*random.NormFloat64())
				if random.Float64() < s.spikes {
					milliseconds += 4 * random.ExpFloat64()
				}
				round[i].Add(Cost{Ops: 1, Seconds: milliseconds / 1000})
			}
		}
		m.Rounds = append(m.Rounds, round)
	}
	return m
}

func TestIntervalsHoldTheTruthAndFindWhatIsThere(t *testing.T) {
	const runs = 200
	for name, test := range map[string]struct {
		scene
		verdict Verdict // one that must be usual, if any
	}{
		"no difference":       {scene{drift: 0.4}, Same},
		"an even 1%":          {scene{even: 0.01, drift: 0.4}, Slower},
		"spikes on both":      {scene{spikes: 0.002}, ""},
		"layouts":             {scene{layouts: 0.02}, Unresolved},
		"1% in one of 20":     {scene{lumps: 0.01, oneIn: 20}, Slower},
		"2% in one of 50":     {scene{lumps: 0.02, oneIn: 50}, Slower},
		"1% in one of 200":    {scene{lumps: 0.01, oneIn: 200}, ""},
		"5% in one of 200":    {scene{lumps: 0.05, oneIn: 200}, ""},
		"5% in four lumps":    {scene{lumps: 0.05, oneIn: 375}, ""},
		"a gain, with a lump": {scene{even: -0.03, lumps: 0.04, oneIn: 100}, ""},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		held, verdicts := 0, map[Verdict]int{}
		for range runs {
			f := test.measure(random).Judge(1, 1, DefaultPrecision)
			if f.Low <= test.truth() && test.truth() <= f.High {
				held++
			}
			verdicts[f.Verdict]++
		}
		falselySame := test.truth() < 1/1.01 && verdicts[Same] > runs/20
		if held < runs*92/100 || falselySame || test.verdict != "" && verdicts[test.verdict] < runs*85/100 {
			t.Errorf("%s: %d of %d intervals hold the truth, with the verdicts %v", name, held, runs, verdicts)
		}
	}
}

func TestTheRatioIsThatOfTheMeansBesideIt(t *testing.T) {
	m := &Measurement{Rounds: []Round{
		{{Ops: 10, Seconds: 10}, {Ops: 20, Seconds: 10, Allocs: 60, Bytes: 40_000}},
		{{Ops: 10, Seconds: 10}, {Ops: 5, Seconds: 7.5, Allocs: 15, Bytes: 10_000}},
	}}
	r := m.Results(make([]Side, 2), "", 0.01, 1)[0]
	if want := (Cost{1, 1, 3, 2000}); r.Ratio != 1 || r.Base.Cost.Seconds != 1 || r.Other.Cost != want {
		t.Errorf("got %+v", r)
	}
}

func TestRoundsOnOneLayoutShareItsLuck(t *testing.T) {
	m := &Measurement{Layouts: 5}
	for round := range 100 {
		luck := []float64{1, 1.04, 0.99, 1.03, 1.02}[round%5]
		m.Rounds = append(m.Rounds, Round{{Ops: 1, Seconds: 1}, {Ops: 1, Seconds: luck}})
	}
	if f := m.Judge(1, 1, 0.01); f.Verdict != Unresolved {
		t.Errorf("got %+v", f)
	}
}

func TestOnlyACostlyDifferenceInGarbageWidensAnInterval(t *testing.T) {
	for name, test := range map[string]struct {
		baseBytes, otherBytes float64
		otherSeconds          float64 // the base takes a millisecond
		margin                float64
		gate                  Standing // with a limit of 5%
	}{
		"as much on both sides":  {1e6, 1e6, 2e-3, 0, Fails},
		"a little more":          {0, 1e4, 2e-3, 0.0002, Fails},
		"much more":              {0, 1e6, 2e-3, 0.02, Fails},
		"much less":              {1e6, 0, 0.5e-3, 0.04, Passes},
		"far more, and cheap":    {0, 1e9, 1.25e-3, 0.03, Fails},
		"far less, at one speed": {1e9, 0, 1e-3, 0, Passes},
	} {
		round := Round{{Ops: 1, Seconds: 1e-3, Bytes: test.baseBytes}, {Ops: 1, Seconds: test.otherSeconds, Bytes: test.otherBytes}}
		f := (&Measurement{Rounds: []Round{round, round, round}}).Judge(1, 1, DefaultPrecision)
		above, below := math.Log(f.High/f.Ratio), math.Log(f.Ratio/f.Low)
		gate := Gate{Time: true, Allowed: 0.05}.Judge(f)
		if math.Abs(above-test.margin) > 1e-9 || math.Abs(below-test.margin) > 1e-9 || gate != test.gate {
			t.Errorf("%s: got %+v, and the standing %v", name, f.Interval, gate)
		}
	}
}

func TestExactTiesAreTheSame(t *testing.T) {
	if got := Estimate([]Pair{{1, 1}, {2, 2}}, confidence); got != (Interval{1, 1, 1}) {
		t.Errorf("got %+v", got)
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
