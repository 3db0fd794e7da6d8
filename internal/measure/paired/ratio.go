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

// Ratio compares a contender with the base.
//
// It sets aside the turns that something else interrupted. But a contender can
// have rare slow slices of its own, as when it collects garbage. So if the
// plain sums clearly disagree with the trimmed ones, the plain sums decide.
func (m *Measurement) Ratio(contender int) Interval {
	var plain, trimmed []pair
	for _, round := range m.Rounds {
		plain = append(plain, pair{round.Seconds[0], round.Seconds[contender]})
		trimmed = append(trimmed, round.trimmed(contender))
	}
	usual, check := ratioOfSums(trimmed, confidence), ratioOfSums(plain, beyondDoubt)
	if check.Low > usual.High || check.High < usual.Low {
		return ratioOfSums(plain, confidence)
	}
	return usual
}

// A pair is the seconds that the base and a contender took for the same work.
type pair struct{ base, other float64 }

// trimmed returns the round's times without its spikes. Only repeats of the
// same slice are set against each other: one slice may hold the set-up, or
// units a hundred times as costly, and each must keep its weight in the sum.
func (r Round) trimmed(contender int) pair {
	if len(r.Laps) == 0 {
		return pair{r.Seconds[0], r.Seconds[contender]}
	}
	var sum pair
	for part := range r.Laps[0] {
		var logMeans, logRatios []float64
		for _, lap := range r.Laps {
			base, other := math.Log(lap[part][0]), math.Log(lap[part][contender])
			logMeans = append(logMeans, (base+other)/2)
			logRatios = append(logRatios, base-other) // drift slows both alike, and cancels here
		}
		logMean, logRatio := middleMean(logMeans), middleMean(logRatios)
		sum.base += math.Exp(logMean + logRatio/2)
		sum.other += math.Exp(logMean - logRatio/2)
	}
	return sum
}

// middleMean is the mean of the middle half of the values. It sorts them.
func middleMean(values []float64) float64 {
	slices.Sort(values)
	quarter := (len(values) + 1) / 4
	return stats.Mean(values[quarter : len(values)-quarter])
}

// ratioOfSums is the ratio estimator of survey sampling, with Student's
// interval on a log scale. It needs two pairs.
func ratioOfSums(pairs []pair, level float64) Interval {
	var sum pair
	for _, p := range pairs {
		sum.base += p.base
		sum.other += p.other
	}
	// If all pairs had one ratio, each would hold equal shares of the two sums.
	var squares float64
	for _, p := range pairs {
		gap := p.base/sum.base - p.other/sum.other
		squares += gap * gap
	}
	n := float64(len(pairs))
	standardError := math.Sqrt(squares * n / (n - 1))
	t := stats.InvCDF(stats.TDist{V: n - 1})((1 + level) / 2)
	ratio, margin := sum.base/sum.other, math.Exp(t*standardError)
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
// the whole run. That suits a judge that does not pair its samples, as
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
