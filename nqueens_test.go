package nqueens_test

import (
	"context"
	"errors"
	"flag"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/variants"
)

var slow = flag.Bool("slow", false, "also run the checks that only CI needs")

// These counts would take long, so one that ignored its context would fail by the test's timeout.
// A rung that is limited to small boards might finish before it is stopped.
func TestEveryRungStopsInTheMiddleOfItsLargestBoard(t *testing.T) {
	for _, v := range catalogue.All() {
		if v.Added || !v.Available() || v.MaxN < v.QuickN+4 {
			continue
		}
		if !*slow && v != catalogue.Default(nqueens.MaxN) {
			continue
		}
		t.Run(v.Name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			count, err := nqueens.Count(ctx, v.MaxN, nqueens.WithVariant(v.Name), nqueens.WithProgress(func(nqueens.Progress) { cancel() }))
			if count != 0 || !errors.Is(err, context.Canceled) {
				t.Errorf("got %d, %v; want 0 and cancellation", count, err)
			}
		})
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	for _, c := range []struct {
		n      int
		option nqueens.Option
		want   string
	}{
		{0, nqueens.WithJobs(1), "from 1 to 28"},
		{29, nqueens.WithJobs(1), "from 1 to 28"},
		{8, nqueens.WithJobs(0), "0 jobs"},
		{8, nqueens.WithVariant("no-such"), `unknown variant "no-such"`},
		{21, nqueens.WithVariant("unrolled"), "use " + variants.Fastest(21).Name + " for size 21"},
	} {
		if _, err := nqueens.Count(t.Context(), c.n, c.option); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestCountBig(t *testing.T) {
	if got, err := nqueens.CountBig(t.Context(), 8); err != nil || got.String() != "92" {
		t.Errorf("got %v, %v; want 92", got, err)
	}
	for n, want := range map[int]string{29: "counts boards up to size 28", 31: "from 1 to 30"} {
		if got, err := nqueens.CountBig(t.Context(), n, nqueens.WithVariant("meet")); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("N=%d: got %v, %v; want %q", n, got, err, want)
		}
	}
}

func TestSolutionsEndsWithItsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for n, wantSolutions := range map[int]int{0: 0, nqueens.MaxN: 1} {
		var solutions, failures int
		for queens, err := range nqueens.Solutions(ctx, n) {
			if err != nil {
				failures++
			} else if len(queens) == n {
				solutions++
				cancel()
			}
		}
		if solutions != wantSolutions || failures != 1 {
			t.Errorf("N=%d: %d solutions and %d errors, want %d and 1", n, solutions, failures, wantSolutions)
		}
	}
}
