package paired

import (
	"math/rand/v2"
	"slices"
)

// TakeTurns runs the given number of slices of each contender, in random order
// within each turn. One with fewer slices sits out some turns, so that all
// start and finish together.
func TakeTurns(counts []int, run func(contender, slice int) error) error {
	turns := int64(slices.Max(counts))
	done := make([]int, len(counts))
	for turn := range turns {
		for _, i := range rand.Perm(len(counts)) {
			if int64(done[i])*turns > turn*int64(counts[i]) {
				continue // it is ahead of its share
			}
			if err := run(i, done[i]); err != nil {
				return err
			}
			done[i]++
		}
	}
	return nil
}

// Deal shares out the times of one contender's slices, like cards, so that every
// sample spans the whole run. That suits a judge that does not pair its
// samples, such as benchstat.
//
// The slices come in laps of the given number of parts, and there are at least as
// many laps as samples. A sample is the sum of its mean times for each part.
func Deal(seconds []float64, parts, samples int) []float64 {
	// The laps go round in a new order each time. A cost that comes at regular
	// intervals, as garbage collection does, would otherwise fall on the same samples.
	var order []int
	for len(order) < len(seconds)/parts {
		order = append(order, rand.Perm(samples)...)
	}
	dealt := make([]float64, samples)
	for part := range parts {
		sums, counts := make([]float64, samples), make([]float64, samples)
		for lap := range len(seconds) / parts {
			sample := (order[lap] + part) % samples
			sums[sample] += seconds[lap*parts+part]
			counts[sample]++
		}
		for sample := range dealt {
			dealt[sample] += sums[sample] / counts[sample]
		}
	}
	return dealt
}
