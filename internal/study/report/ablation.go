package report

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// An ablation is the timings of the specs at one size.
type ablation struct {
	*run
	n int
}

func (a ablation) of(spec emit.Spec) *results.Timing {
	return a.timings[results.Key{Kind: results.Spec, Name: spec.String(), N: a.n}]
}

func (a ablation) title(subject string) string {
	return joined(", in ", fmt.Sprintf("N=%d, %s", a.n, subject), a.name)
}

// ablationTables shows, for each size, every spec's time and then what each
// choice is worth under every setting of the other two.
func (r *run) ablationTables() (all []table) {
	for _, n := range r.Sizes(results.Spec) {
		a := ablation{r, n}
		all = append(all, a.times(),
			worth(a, "state", emit.States, func(s *emit.Spec) *emit.State { return &s.State }),
			worth(a, "control", emit.Controls, func(s *emit.Spec) *emit.Control { return &s.Control }),
			worth(a, "symmetry", emit.Symmetries, func(s *emit.Spec) *emit.Symmetry { return &s.Symmetry }))
	}
	return all
}

func (a ablation) times() table {
	t := newTable(a.title("every spec"), spell.Left("state"), spell.Left("control"), spell.Left("symmetry"),
		spell.Right("median"), spell.Right("95%"), spell.Right("over the textbook"))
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
		t.Add(string(spec.State), string(spec.Control), string(spec.Symmetry), spell.Duration(timing.Center), intervalText(timing), gain)
	}
	if control := a.timings[results.Key{Kind: results.Control, Name: results.ControlSpec, N: a.n}]; control != nil && a.of(textbook) != nil {
		t.Notes = append(t.Notes, noiseNote("the textbook spec", control.Over(a.of(textbook))))
	}
	return t
}

// worth compares each value of one choice with its plainest, all else being equal.
func worth[Value ~string](a ablation, choice string, values []Value, field func(*emit.Spec) *Value) table {
	t := newTable(a.title(fmt.Sprintf("what the %s is worth, over %s", choice, values[0])), spell.Left("starting from"))
	for _, value := range values[1:] {
		t.Columns = append(t.Columns, spell.Right(string(value)))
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
		t.Add(row...)
	}
	return t
}
