package verify

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/unit"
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

// TestLadder is nqueens verify. Without -slow, the project's rungs count smaller
// boards whole, and pieces of fewer boards: of every third size, and of their largest.
func TestLadder(t *testing.T) {
	subjects, err := LadderOptions{}.subjects()
	if err != nil {
		t.Fatal(err)
	}
	c := newChecker(t.Context(), LadderOptions{})
	for _, s := range subjects {
		if !s.Added && !*slow {
			s.WholeN = min(s.QuickN-1, 14)
			s.PieceSizes = slices.DeleteFunc(s.PieceSizes, func(n int) bool { return (n-firstPieceN)%3 != 0 && n != s.LargestN() })
		}
		if !s.Added && testing.Short() {
			s.WholeN, s.PieceSizes = 11, []int{17}
		}
		t.Run(s.Name, func(t *testing.T) {
			if !s.Available() {
				t.Skip(s.Unavailable())
			}
			c.options.Observe = func(check Check) {
				if !check.OK {
					t.Errorf("%s, %s: %s", check.Variant, check.Name, check.Detail)
				}
			}
			c.options.Unchecked = func(gap Unchecked) {
				t.Logf("%s, %s: unchecked: %s", gap.Variant, gap.Name, gap.Reason)
				// Whether threads meet is up to the system.
				if !s.Added && gap.Name != threadsCheck {
					t.Error("a rung of the project must get every check")
				}
			}
			c.checkRung(s, allChecks)
		})
	}
}

func TestLadderStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	checks, err := Ladder(ctx, LadderOptions{MaxN: 6, Observe: func(Check) { cancel() }})
	if !errors.Is(err, context.Canceled) || errors.Is(err, ErrBadOptions) || len(checks) != 1 {
		t.Errorf("got %d checks and error %v, want one check and cancellation", len(checks), err)
	}
}

func TestTheReferenceStopsWithItsContext(t *testing.T) {
	const n = 16
	for _, scheme := range []unit.Scheme{unit.Prefixes, unit.ColumnSets, unit.Colours, unit.Shapes} {
		ctx, cancel := context.WithCancel(t.Context())
		units := referenceFor(scheme).units(ctx, n)
		cancel()
		if count := units[len(units)/2].count(); count != 0 {
			t.Errorf("%s: the reference went on, and counted %d", scheme, count)
		}
	}
}

func TestBadOptionsAreToldApart(t *testing.T) {
	for want, options := range map[string]LadderOptions{
		"size 99 has no published count": {MaxN: 99},
		`unknown variant "no such"`:      {Variants: []string{"no such"}},
		"variant unrolled counts boards": {Variants: []string{"unrolled"}, MaxN: 21},
	} {
		if _, err := Ladder(t.Context(), options); !errors.Is(err, ErrBadOptions) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}

func TestFuncErrTakesARungsCount(t *testing.T) {
	FuncErr(t, 9, catalogue.Standard.Count)

	var got recorder
	FuncErr(&got, 9, func(n int) (uint64, error) {
		count, err := catalogue.Standard.Count(n)
		if n == 6 {
			err = errors.New("out of pegs")
		}
		return count, err
	})
	if !strings.HasPrefix(got.message, "N=6: the function returned the error: out of pegs") {
		t.Errorf("got %q", got.message)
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
		if !known || strings.HasSuffix(path, "/judge") {
			t.Errorf("package nqueens depends on %s", path)
		}
	}
}

type recorder struct{ message string }

func (r *recorder) Helper()                           {}
func (r *recorder) Errorf(format string, args ...any) { r.message += fmt.Sprintf(format, args...) }
