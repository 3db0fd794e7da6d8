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

// orDefaultSizes returns the sizes that were asked for, or else those that are measured for the rungs that are quick enough.
func orDefaultSizes(asked []int) []int {
	if asked == nil {
		return []int{8, 12, 14, 16}
	}
	return asked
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
func (o Options) keys(kind results.Kind) (keys []results.Key, skipped []omission, err error) {
	if err := timing.CheckSizes(o.Sizes...); err != nil {
		return nil, nil, err
	}
	rungs, skipped, err := o.rungs()
	if err != nil {
		return nil, nil, err
	}
	for _, n := range orDefaultSizes(o.Sizes) {
		control := ""
		for _, v := range rungs {
			if o.Sizes == nil && n > v.QuickN {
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

func (o Options) rungs() (rungs []*catalogue.Rung, skipped []omission, err error) {
	for _, name := range o.Variants {
		if _, err := catalogue.Lookup(name); err != nil {
			return nil, nil, err
		}
	}
	for _, v := range catalogue.All() {
		switch {
		case len(o.Variants) == 0 && v.IsExercise(): // it is no step of the ladder
		case slices.Contains(o.Variants, v.Name), len(o.Variants) == 0 && v.Available():
			rungs = append(rungs, v)
		case len(o.Variants) == 0:
			skipped = append(skipped, omission{Name: v.Name, Reason: v.Unavailable()})
		}
	}
	return rungs, skipped, nil
}
