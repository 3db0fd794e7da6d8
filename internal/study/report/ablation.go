package report

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// An ablation is the timings of the specs at one size.
type ablation struct {
	n       int
	timings map[results.Key]*results.Timing
}

func (a ablation) of(spec emit.Spec) *results.Timing {
	return a.timings[results.Key{Kind: results.Spec, Name: spec.String(), N: a.n}]
}

// ablationTables shows, for each size, every spec's time and then what each
// choice is worth under every setting of the other two.
func ablationTables(set *results.Set) []table {
	var all []table
	timings := set.Timings()
	for _, n := range set.Sizes(results.Spec) {
		a := ablation{n, timings}
		all = append(all, a.times(),
			worth(a, "state", emit.States, func(s *emit.Spec) *emit.State { return &s.State }),
			worth(a, "control", emit.Controls, func(s *emit.Spec) *emit.Control { return &s.Control }),
			worth(a, "symmetry", emit.Symmetries, func(s *emit.Spec) *emit.Symmetry { return &s.Symmetry }))
	}
	return all
}

func (a ablation) times() table {
	t := table{Title: fmt.Sprintf("N=%d, every spec", a.n), Columns: []column{
		{"state", false}, {"control", false}, {"symmetry", false}, {"median", true}, {"95%", true}, {"over the textbook", true},
	}}
	textbook := emit.Specs()[0]
	for _, spec := range emit.Specs() {
		timing := a.of(spec)
		if timing == nil {
			continue
		}
		gain := "baseline"
		if spec != textbook {
			gain = gainText(timing.Over(a.of(textbook)))
		}
		t.Rows = append(t.Rows, []string{
			string(spec.State), string(spec.Control), string(spec.Symmetry), spell.Duration(timing.Center), intervalText(timing), gain,
		})
	}
	if control := a.timings[results.Key{Kind: results.Control, Name: results.ControlSpec, N: a.n}]; control != nil && a.of(textbook) != nil {
		t.Notes = append(t.Notes, (&noise{"the textbook spec", control.Over(a.of(textbook))}).text())
	}
	return t
}

// worth compares each value of one choice with its plainest, all else being equal.
func worth[Value ~string](a ablation, choice string, values []Value, field func(*emit.Spec) *Value) table {
	t := table{Title: fmt.Sprintf("N=%d, what the %s is worth, over %s", a.n, choice, values[0]), Columns: []column{{"starting from", false}}}
	for _, value := range values[1:] {
		t.Columns = append(t.Columns, column{string(value), true})
	}
	for i, base := range emit.Specs() {
		if *field(&base) != values[0] {
			continue
		}
		row := []string{fmt.Sprintf("%s, %s, %s", base.State, base.Control, base.Symmetry)}
		if i == 0 {
			row[0] += " (alone)"
		}
		for _, value := range values[1:] {
			changed := base
			*field(&changed) = value
			row = append(row, gainText(a.of(changed).Over(a.of(base))))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
