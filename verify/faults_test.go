package verify

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/unit"
	joining "github.com/nqueens/nqueens/variants/meet"
)

// maskKernel is a bitmask search with room for two faults.
func maskKernel(diagShift int, diagBits uint32) backtrack.Kernel {
	var search func(all, cols, diag, anti uint32) uint64
	search = func(all, cols, diag, anti uint32) (count uint64) {
		if cols == all {
			return 1
		}
		for free := all &^ (cols | diag&diagBits | anti); free != 0; free &= free - 1 {
			bit := free & -free
			count += search(all, cols|bit, (diag|bit)<<diagShift, (anti|bit)>>1)
		}
		return count
	}
	return func(n int, prefix []int) uint64 {
		a := backtrack.AttacksOf(prefix)
		return search(1<<n-1, a.Cols, a.Diag, a.Anti)
	}
}

func withKernel(kernel backtrack.Kernel) subject {
	return subject{Solver: *backtrack.Rung{MaxN: 18, Symmetry: backtrack.NoSymmetry, Complete: kernel}.Solver()}
}

// withPlan returns the bitmask rung with its plan for one size altered.
func withPlan(size int, alter func(plan *unit.Plan)) subject {
	s := subjectOf(catalogue.Standard)
	split := s.Split
	s.MaxN, s.Split = 13, func(n int) unit.Plan {
		plan := split(n)
		if n == size {
			alter(&plan)
		}
		return plan
	}
	return s
}

// offBy adds an error to the counts of some units.
func offBy(errs map[int]int64) func(*unit.Plan) {
	return func(plan *unit.Plan) {
		newWorker := plan.NewWorker
		plan.NewWorker = func() unit.Worker {
			work := newWorker()
			return func(ctx context.Context, index int) (uint64, error) {
				count, err := work(ctx, index)
				return count + uint64(errs[index]), err
			}
		}
	}
}

// withList returns the bitmask rung with its list for N=6 altered.
func withList(alter func(boards [][]int) [][]int) subject {
	s := subjectOf(catalogue.Standard)
	list := s.list
	s.MaxN, s.list = 13, func(ctx context.Context, n int, yield func([]int) bool) error {
		var boards [][]int
		err := list(ctx, n, func(queens []int) bool { boards = append(boards, queens); return true })
		if n == 6 {
			boards = alter(boards)
		}
		slices.Values(boards)(yield)
		return err
	}
	return s
}

// panicsFrom returns a kernel that is right below the given size.
func panicsFrom(size int) backtrack.Kernel {
	return func(n int, prefix []int) uint64 {
		if n >= size {
			panic("planted")
		}
		return catalogue.Standard.Complete(n, prefix)
	}
}

// withWideProbeOff returns the meet rung with a fault in the kernel that only the largest boards use.
func withWideProbeOff() subject {
	kernels := *joining.Rung.Kernels
	kernels.NewProbe = func(shape halfboard.Shape) halfboard.ProbeKernel {
		sound := joining.Rung.Kernels.NewProbe(shape)
		return func(block *halfboard.Block, keys []uint64, ranges []halfboard.Range, groups *halfboard.Groups) uint64 {
			if shape.Planes > 1 {
				block.Planes[1] = halfboard.Plane{}
			}
			return sound(block, keys, ranges, groups)
		}
	}
	return subject{Solver: *halfboard.Rung{Kernels: &kernels}.Solver()}
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	sound := maskKernel(1, ^uint32(0))
	// The only unit of N=1 starts in the middle column.
	doubledMiddle := subject{Solver: *backtrack.Rung{MaxN: 18, Symmetry: backtrack.Mirror, Complete: func(n int, prefix []int) uint64 {
		if 2*prefix[0]+1 == n {
			return 2 * sound(n, prefix)
		}
		return sound(n, prefix)
	}}.Solver()}
	for _, fault := range []struct {
		name    string
		subject subject
		check   string // the first check to fail, if any
		n       int
		detail  string
	}{
		{"none", withKernel(sound), "", 0, ""},
		{"shifted diagonal", withKernel(maskKernel(2, ^uint32(0))), "counts", 3, "unit 2 (first rows [3]) counts 1, the reference 0"},
		{"doubled middle column", doubledMiddle, "counts", 1, "unit 0 (first rows [1]) counts 2, the reference 1"},
		{"0 for N=1", withPlan(1, offBy(map[int]int64{0: -1})), "counts", 1, "unit 0 (first rows [1]) counts 0"},
		{"dropped unit", withPlan(7, func(p *unit.Plan) { p.Units-- }), "counts", 7, "unit 6 (first rows [7]) is missing"},
		{"errors that cancel", withPlan(8, offBy(map[int]int64{2: 1, 5: -1})), "counts", 8, "unit 2 (first rows [3]) counts 17, the reference 16"},
		{"16-bit diagonal", withKernel(maskKernel(1, 0xffff)), "pieces", 17, "the board with first rows"},
		{"panic on a small board", withKernel(panicsFrom(5)), "counts", 5, "it panicked: planted"},
		{"panic on a large board", withKernel(panicsFrom(16)), "pieces", 16, "it panicked: planted"},
		{"no symmetry given", subject{Solver: *backtrack.Rung{MaxN: 9, Complete: sound}.Solver()}, "counts", 1, "it panicked"},
		{"half of a wide block", withWideProbeOff(), "pieces", 25, "the piece around the solution"},
		{"missing board", withList(func(b [][]int) [][]int { return b[1:] }), "solutions", 6, "board [2 4 6 1 3 5] is missing"},
		{"repeated board", withList(func(b [][]int) [][]int { b[1] = b[0]; return b }), "solutions", 6, "board [2 4 6 1 3 5] is listed twice"},
		{"invalid board", withList(func(b [][]int) [][]int { b[0][0] = 0; return b }), "solutions", 6, "board [1 4 6 1 3 5] is not a solution"},
	} {
		t.Run(fault.name, func(t *testing.T) {
			fault.subject.Name, fault.subject.wholeN = "planted", 9
			c := newChecker(t.Context(), nil)
			c.variant(fault.subject)
			var got Check
			if at := slices.IndexFunc(c.checks, func(c Check) bool { return !c.OK }); at >= 0 {
				got = c.checks[at]
			}
			if got.Name != fault.check || got.FailingN != fault.n || !strings.Contains(got.Detail, fault.detail) {
				t.Errorf("got %+v, want %q to fail at N=%d with %q", got, fault.check, fault.n, fault.detail)
			}
			if fault.check != "" && got.Variant != "planted" {
				t.Errorf("the failure names variant %q", got.Variant)
			}
		})
	}
}

func TestAPanicOnAWorkersGoroutineIsAnError(t *testing.T) {
	_, err := sumWithThreads(t.Context(), guarded(withKernel(panicsFrom(1)).Split(8)), 3)
	if err == nil || err.Error() != "N=8: it panicked: planted" {
		t.Errorf("got %v", err)
	}
}

func TestNoCheckPassesOnAnEmptyRange(t *testing.T) {
	for maxN, wantOK := range map[int]bool{0: false, 7: true} {
		s := subject{Solver: *backtrack.Rung{MaxN: maxN, Symmetry: backtrack.Mirror, Complete: panicsFrom(8)}.Solver(), wholeN: maxN}
		c := newChecker(t.Context(), nil)
		c.variant(s)
		if len(c.checks) != 1 || c.checks[0].OK != wantOK {
			t.Errorf("MaxN %d: got %+v, want only the check of counts, with OK %v", maxN, c.checks, wantOK)
		}
	}
}

func TestASlowRungIsCheckedAsFarAsItGets(t *testing.T) {
	s := withKernel(catalogue.Standard.Complete)
	s.wholeN, s.patience = 18, 1
	if covered, err := newChecker(t.Context(), nil).counts(s); err != nil || !strings.HasPrefix(covered, "totals for N=1..8,") {
		t.Errorf("got %q, %v", covered, err)
	}
}

func TestA32BitSumIsCaught(t *testing.T) {
	_, err := newChecker(t.Context(), nil).sums(func(ctx context.Context, plan unit.Plan, _ int) (uint64, error) {
		work, total := plan.NewWorker(), uint32(0)
		for index := range plan.Units {
			count, _ := work(ctx, index)
			total += uint32(count)
		}
		return uint64(total), nil
	})
	if err == nil || !strings.Contains(err.Error(), "lost bits") {
		t.Errorf("got %v, want the sum to be refused", err)
	}
}
