package report

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

func init() { workN = 8 }

func TestCardsHaveTheIdeaAndLabelTheirFigures(t *testing.T) {
	cards, err := load(t, madeUp(6, results.Count, rungTimes)).cards(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]card{}
	for _, c := range cards {
		byName[c.Name] = c
		for _, f := range c.Figures {
			if f.Value != notMeasured && !strings.Contains(f.Label, " at N=") {
				t.Errorf("%s has the figure %q", c.Name, f)
			}
		}
	}
	mustMatch(t, fmt.Sprint(byName["bitmask"].Figures), `^\[\{~1.00x over tables at N=12\} \{4.00x over recursive at N=12\} \{2,057 boards at N=8\}`)
	mustMatch(t, fmt.Sprint(byName["meet"].Figures), `^\[\{not measured against mirror\}`)
	mustMatch(t, fmt.Sprint(byName["meet"].Lesson.Code), "internal/solver/halfboard/")
}

func TestABrokenRungCostsOnlyItsWorkCounts(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	for _, broken := range []struct {
		count    func(context.Context, int) (unit.Work, error)
		patience time.Duration
		want     string
	}{
		{nil, time.Hour, "no twin"},
		{func(context.Context, int) (unit.Work, error) { return unit.Work{}, errors.New("wrong") }, time.Hour, "its code failed"},
		{func(context.Context, int) (unit.Work, error) { panic("out of range") }, time.Hour, "its code failed"},
		{func(context.Context, int) (unit.Work, error) { <-stuck; return unit.Work{}, nil }, time.Millisecond, "took more than 1ms"},
	} {
		c := card{Rung: &catalogue.Rung{Name: "mine", Solver: &unit.Solver{MaxN: workN, CountWork: broken.count}}}
		c.addWork(countWork(t.Context(), c.Rung, broken.patience))
		mustMatch(t, fmt.Sprint(c.Figures, c.Remarks), "work at N=8 is not counted", broken.want)
	}
}
