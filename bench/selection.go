package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/timing"
)

// defaultSizes are measured when none are asked for, each for the rungs that are quick enough.
var defaultSizes = []int{8, 12, 14, 16}

// A selection is the rungs and sizes to measure. Empty fields mean the defaults.
type selection struct {
	Variants []string
	Sizes    []int
}

// An omission is something that a default selection leaves out.
type omission struct {
	Name string
	N    int // 0 for every size
	// Reason says why a rung is unavailable. Without one it is too slow at N.
	Reason string
}

// skipSentences says what was left out: a sentence for each unavailable rung, then one for each size.
func skipSentences(skipped []omission) []string {
	var sentences []string
	slow := map[int][]string{}
	for _, skip := range skipped {
		if skip.Reason != "" {
			sentences = append(sentences, fmt.Sprintf("Skipped %s: %s.", skip.Name, skip.Reason))
		} else {
			slow[skip.N] = append(slow[skip.N], skip.Name)
		}
	}
	for _, n := range slices.Sorted(maps.Keys(slow)) {
		sentences = append(sentences, fmt.Sprintf("Skipped at N=%d, too slow unless asked for with --sizes %d: %s.", n, n, strings.Join(slow[n], ", ")))
	}
	return sentences
}

// keys returns the benchmarks of the given kind, by size and then in ladder
// order, with a noise control for each size. What was asked for by name or
// size is never skipped.
func (s selection) keys(kind results.Kind) (keys []results.Key, skipped []omission, err error) {
	if err := timing.CheckSizes(s.Sizes...); err != nil {
		return nil, nil, err
	}
	rungs, skipped, err := s.rungs()
	if err != nil {
		return nil, nil, err
	}
	sizes := s.Sizes
	if sizes == nil {
		sizes = defaultSizes
	}
	for _, n := range sizes {
		control := ""
		for _, v := range rungs {
			if s.Sizes == nil && n > v.QuickN {
				skipped = append(skipped, omission{Name: v.Name, N: n})
				continue
			}
			if err := v.Check(n); err != nil {
				return nil, nil, err
			}
			keys = append(keys, results.Key{Kind: kind, Name: v.Name, N: n})
			if control != catalogue.Standard.Name {
				control = v.Name
			}
		}
		if control != "" {
			keys = append(keys, results.Key{Kind: results.Control, Name: control, N: n})
		}
	}
	return keys, skipped, nil
}

func (s selection) rungs() (rungs []*catalogue.Rung, skipped []omission, err error) {
	for _, name := range s.Variants {
		if _, err := catalogue.Lookup(name); err != nil {
			return nil, nil, err
		}
	}
	for _, v := range catalogue.All() {
		switch {
		case len(s.Variants) == 0 && v.IsExercise(): // it is no step of the ladder
		case slices.Contains(s.Variants, v.Name), len(s.Variants) == 0 && v.Available():
			rungs = append(rungs, v)
		case len(s.Variants) == 0:
			skipped = append(skipped, omission{Name: v.Name, Reason: v.Unavailable()})
		}
	}
	return rungs, skipped, nil
}
