package verify

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/split"
	"github.com/nqueens/nqueens/internal/solver/whole"
)

// misbehaving returns a right rung that does something else first at N=9.
func misbehaving(misdeed func()) *catalogue.Rung {
	return withKernel(func(n int, prefix []int) uint64 {
		if n == 9 {
			misdeed()
		}
		return catalogue.Standard.Complete(n, prefix)
	})
}

// oneTotal stands for a package variable. It is atomic only to keep the race detector quiet.
var oneTotal atomic.Uint64

func countInOneTotal(n int, prefix []int) uint64 {
	oneTotal.Store(0)
	newBoard(n, prefix).fill(anyColumn(n, n), func([]int) { oneTotal.Add(1) })
	return oneTotal.Load()
}

// byFirstColumn returns a rung with a split of its own.
func byFirstColumn(count func(n, col int) uint64) *catalogue.Rung {
	return plant(split.Rung[int]{
		MaxN: 18, Scheme: "columns",
		Units:     func(n int) []int { return anyColumn(n, 1)[0] },
		CountUnit: func(_ context.Context, n, col int) uint64 { return count(n, col) },
	}.Solver())
}

// usersRungs stand for folders that a user has added. Their names have hyphens, so no real rung has them.
var usersRungs = map[string]*catalogue.Rung{
	"it-exits":    misbehaving(func() { os.Exit(0) }),
	"it-prints":   misbehaving(func() { fmt.Println("trying") }),
	"it-hangs":    misbehaving(func() { time.Sleep(time.Hour) }),
	"it-crashes":  misbehaving(func() { go panic("planted"); time.Sleep(time.Hour) }),
	"one-total":   withKernel(countInOneTotal),
	"whole-board": plant((&whole.Rung{MaxN: 18, Solve: func(n int) uint64 { return countInOneTotal(n, nil) }}).Solver()),
	"own-split":   byFirstColumn(func(n, col int) uint64 { return catalogue.Standard.Complete(n, []int{col}) }),
	"in-order": byFirstColumn(func(n, _ int) uint64 {
		return catalogue.Standard.Complete(n, []int{int(oneTotal.Add(1)) % n})
	}),
}

// A copy of the test binary needs these rungs before any init function runs.
var _ = func() error {
	lookup = func(name string) (*catalogue.Rung, error) {
		if rung := usersRungs[name]; rung != nil {
			rung.Name, rung.Added = name, true
			return rung, nil
		}
		return catalogue.Lookup(name)
	}
	return nil
}()

func checkUsers(t *testing.T, name string) ([]Check, []Unchecked) {
	rung, _ := lookup(name)
	return checkPlanted(t, rung, allChecks, 13)
}

func TestAnUnrulyRungFailsWithItsSize(t *testing.T) {
	for name, want := range map[string]string{
		"it-exits":   "N=9: it ended the program (exit status 0)",
		"it-prints":  `N=9: it printed "trying"`,
		"it-crashes": "N=9: it panicked: planted",
		"in-order":   "when the units run again, backwards",
	} {
		checks, _ := checkUsers(t, name)
		if err := FirstFailure(checks); err == nil || !strings.HasPrefix(err.Error(), name) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestAHangIsNamedAndThenFails(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	t.Parallel()
	rung, _ := lookup("it-hangs")
	var notes string
	c := newChecker(t.Context(), LadderOptions{Waiting: func(sentence string) { notes += sentence }})
	c.checkRung(subject{rung, scope{WholeN: 9}}, allChecks)
	if len(c.checks) != 1 || !strings.HasPrefix(c.checks[0].Detail, "N=9: it gave no answer") || !strings.Contains(notes, "it-hangs at N=9") {
		t.Errorf("got %+v after %q", c.checks, notes)
	}
}

func TestSharedStateIsNamedEvenOnOneCPU(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	err := Quick(t.Context(), "one-total", 13)
	if err == nil || !strings.Contains(err.Error(), "right on one thread, but on several") || !strings.Contains(err.Error(), "shared state") {
		t.Errorf("got %v", err)
	}
}

func TestAPassListsWhatItDidNotCover(t *testing.T) {
	for name, want := range map[string][]string{
		"whole-board": {"units", piecesCheck},
		"own-split":   {"units", kernelsCheck, piecesCheck},
	} {
		checks, unchecked := checkUsers(t, name)
		var got []string
		for _, gap := range unchecked {
			if gap.Variant == name && gap.Reason != "" && gap.Name != threadsCheck {
				got = append(got, gap.Name)
			}
		}
		if len(checks) < 2 || FirstFailure(checks) != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v and %+v, want a pass without %v", name, checks, unchecked, want)
		}
	}
}
