package verify

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/variants"
)

func mustPass(t *testing.T, options LadderOptions) []Check {
	t.Helper()
	checks, err := Ladder(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range checks {
		if !c.OK {
			t.Errorf("%s, %s: %s", c.Variant, c.Name, c.Detail)
		}
	}
	return checks
}

func TestLadder(t *testing.T) {
	var options LadderOptions
	if testing.Short() {
		options.MaxN = 11
	}
	checks := mustPass(t, options)
	for _, v := range variants.All() {
		if checked := slices.ContainsFunc(checks, func(c Check) bool { return c.Variant == v.Name }); checked != v.Available() {
			t.Errorf("%s: checked is %v, available is %v", v.Name, checked, v.Available())
		}
	}
}

func TestLadderStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	checks, err := Ladder(ctx, LadderOptions{MaxN: 6, Observe: func(Check) { cancel() }})
	if !errors.Is(err, context.Canceled) || len(checks) != 1 {
		t.Errorf("got %d checks and error %v, want one check and cancellation", len(checks), err)
	}
}

func TestPublishedCountsAreConsistent(t *testing.T) {
	for n := 2; n < len(published); n++ {
		if c := published[n]; 8*c.Unique != c.Total+c.HalfTurn+2*c.QuarterTurn {
			t.Errorf("N=%d: %+v breaks Burnside's lemma", n, c)
		}
	}
}

// The library is all the code that counts.
func TestLibraryKnowsNoAnswersAndLinksLittle(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "..").Output()
	if err != nil {
		t.Fatal(err)
	}
	allowed := []string{"github.com/nqueens/nqueens", "golang.org/x/sys/", "golang.org/x/sync/"}
	for _, path := range strings.Fields(string(out)) {
		known := slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
		if !known || strings.HasSuffix(path, "/verify") {
			t.Errorf("package nqueens depends on %s", path)
		}
	}
}
