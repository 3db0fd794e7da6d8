package paired

import (
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
)

// An Interval is the base's time over a contender's, so above 1 is faster.
// The true ratio lies between Low and High with 95% confidence.
type Interval struct{ Ratio, Low, High float64 }

const (
	confidence = 0.95
	// beyondDoubt is the confidence at which slow slices are blamed on a contender.
	beyondDoubt = 0.999
)

// Confidence is the level for each of several intervals, so that all of them
// together hold the truth 95% of the time (Bonferroni's bound).
func Confidence(comparisons int) float64 { return 1 - (1-confidence)/float64(max(comparisons, 1)) }

// Ratio compares a contender with the base.
//
// It sets aside the turns that something else interrupted. But a contender can
// have rare slow slices of its own, as when it collects garbage. So if the
// plain sums clearly disagree with the trimmed ones, the plain sums decide.
func (m *Measurement) Ratio(contender int) Interval {
	var plain, trimmed []Pair
	for _, round := range m.Rounds {
		plain = append(plain, Pair{round.Seconds[0], round.Seconds[contender]})
		trimmed = append(trimmed, round.trimmed(contender))
	}
	usual, check := Estimate(trimmed, confidence), Estimate(plain, beyondDoubt)
	if check.Low > usual.High || check.High < usual.Low {
		return Estimate(plain, confidence)
	}
	return usual
}

// A Pair is the seconds that the base and a contender took for the same work.
type Pair struct{ Base, Other float64 }

// trimmed returns the round's times without its spikes. Only repeats of the
// same slice are set against each other: one slice may hold the set-up, or
// units a hundred times as costly, and each must keep its weight in the sum.
func (r Round) trimmed(contender int) Pair {
	if len(r.Laps) == 0 {
		return Pair{r.Seconds[0], r.Seconds[contender]}
	}
	var sum Pair
	for part := range r.Laps[0] {
		var logMeans, logRatios []float64
		for _, lap := range r.Laps {
			base, other := math.Log(lap[part][0]), math.Log(lap[part][contender])
			logMeans = append(logMeans, (base+other)/2)
			logRatios = append(logRatios, base-other) // drift slows both alike, and cancels here
		}
		logMean, logRatio := middleMean(logMeans), middleMean(logRatios)
		sum.Base += math.Exp(logMean + logRatio/2)
		sum.Other += math.Exp(logMean - logRatio/2)
	}
	return sum
}

// middleMean is the mean of the middle half of the values. It sorts them.
func middleMean(values []float64) float64 {
	slices.Sort(values)
	quarter := (len(values) + 1) / 4
	return stats.Mean(values[quarter : len(values)-quarter])
}

// Estimate is the ratio estimator of survey sampling, with Student's
// interval on a log scale. It needs two pairs.
func Estimate(pairs []Pair, level float64) Interval {
	var sum Pair
	for _, p := range pairs {
		sum.Base += p.Base
		sum.Other += p.Other
	}
	// If all pairs had one ratio, each would hold equal shares of the two sums.
	var squares float64
	for _, p := range pairs {
		gap := p.Base/sum.Base - p.Other/sum.Other
		squares += gap * gap
	}
	n := float64(len(pairs))
	standardError := math.Sqrt(squares * n / (n - 1))
	t := stats.InvCDF(stats.TDist{V: n - 1})((1 + level) / 2)
	ratio, margin := sum.Base/sum.Other, math.Exp(t*standardError)
	return Interval{Ratio: ratio, Low: ratio / margin, High: ratio * margin}
}

// Seconds is a contender's mean time for one count.
func (m *Measurement) Seconds(contender int) float64 {
	var seconds, counts float64
	for _, round := range m.Rounds {
		seconds += round.Seconds[contender]
		counts += round.Counts
	}
	return seconds / counts
}

// Dealt returns the laps dealt in turn into as many rounds, so that each spans
// the whole run. That suits a judge that does not Pair its samples, as
// benchstat does not. Sampled rounds have no laps, and stay as they are.
func (m *Measurement) Dealt() []Round {
	if m.Method == Sampled {
		return m.Rounds
	}
	dealt := make([]Round, len(m.Rounds))
	for i := range dealt {
		dealt[i].Seconds = make([]float64, len(m.Rounds[0].Seconds))
	}
	next := 0
	for _, round := range m.Rounds {
		for _, lap := range round.Laps {
			for _, turn := range lap {
				dealt[next].add(turn, 1)
			}
			dealt[next].Counts++
			next = (next + 1) % len(dealt)
		}
	}
	return dealt
}
