package verify

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/batch"
	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/variants/branchless"
	"github.com/nqueens/nqueens/variants/colour"
	"github.com/nqueens/nqueens/variants/colourjoin"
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

// plant returns a rung of the given solver.
func plant(solver *unit.Solver) *catalogue.Rung {
	return &catalogue.Rung{Name: "planted", QuickN: 11, Solver: solver, Count: solver.Count}
}

func withKernel(kernel backtrack.Kernel) *catalogue.Rung {
	return plant(backtrack.Rung{MaxN: 18, Symmetry: backtrack.NoSymmetry, Complete: kernel}.Solver())
}

// withPlan returns the bitmask rung with its plan for one size altered.
func withPlan(size int, alter func(plan *unit.Plan)) *catalogue.Rung {
	solver := *catalogue.Standard.Solver
	solver.Split = func(n int) unit.Plan {
		plan := catalogue.Standard.Split(n)
		if n == size {
			alter(&plan)
		}
		return plan
	}
	return plant(&solver)
}

// withCount returns the bitmask rung with another Count.
func withCount(count func(n int) uint64) *catalogue.Rung {
	rung := plant(catalogue.Standard.Solver)
	rung.Count = func(n int) (uint64, error) { return count(n), nil }
	return rung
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
func withWideProbeOff() *catalogue.Rung {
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
	return plant(halfboard.Rung{Kernels: &kernels}.Solver())
}

// withNarrowDot returns the colourjoin rung with a sum that only a large board overflows.
func withNarrowDot() *catalogue.Rung {
	kernels := *colourjoin.Rung.Kernels
	kernels.Dot = func(a, b *join.Matrix, rows int, weights []uint16) uint64 {
		return uint64(uint32(colourjoin.Rung.Kernels.Dot(a, b, rows, weights)))
	}
	return plant(join.Rung{Kernels: &kernels}.Solver())
}

// withNarrowRowSet is withNarrowDot for the colour rung.
func withNarrowRowSet() *catalogue.Rung {
	narrow := func(white, black *bycolour.Queens, weights []uint8) uint64 {
		return uint64(uint32(colour.Rung.CountRowSet(white, black, weights)))
	}
	return plant(bycolour.Rung{CountRowSet: narrow}.Solver())
}

// withShortStep returns the branchless rung with a step that loses a board of a full batch.
func withShortStep() *catalogue.Rung {
	rung := branchless.Rung
	rung.Step = func(parent, child *batch.Boards, from, to, children int, all uint32) (int, int) {
		return branchless.Rung.Step(parent, child, from, min(to, from+batch.Size/2), children, all)
	}
	return plant(rung.Solver())
}

// checkPlanted runs some checks on small boards, and on pieces of the given sizes.
func checkPlanted(t *testing.T, rung *catalogue.Rung, names []string, pieceSizes ...int) (checks []Check, unchecked []Unchecked) {
	c := newChecker(t.Context(), LadderOptions{Unchecked: func(u Unchecked) { unchecked = append(unchecked, u) }})
	c.checkRung(subject{rung, scope{WholeN: min(9, rung.MaxN), PieceSizes: pieceSizes}}, names)
	return c.checks, unchecked
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	sound := maskKernel(1, ^uint32(0))
	// The only unit of N=1 starts in the middle column.
	doubledMiddle := plant(backtrack.Rung{MaxN: 18, Symmetry: backtrack.Mirror, Complete: func(n int, prefix []int) uint64 {
		if 2*prefix[0]+1 == n {
			return 2 * sound(n, prefix)
		}
		return sound(n, prefix)
	}}.Solver())
	largest := 0
	for _, fault := range []struct {
		name   string
		rung   *catalogue.Rung
		check  string
		n      int
		detail string
	}{
		{"shifted diagonal", withKernel(maskKernel(2, ^uint32(0))), countsCheck, 3, "unit 2 (first rows [3]) counts 1, the reference 0"},
		{"doubled middle column", doubledMiddle, countsCheck, 1, "unit 0 (first rows [1]) counts 2, the reference 1"},
		{"0 for N=1", withPlan(1, offBy(map[int]int64{0: -1})), countsCheck, 1, "unit 0 (first rows [1]) counts 0"},
		{"dropped unit", withPlan(7, func(p *unit.Plan) { p.Units-- }), countsCheck, 7, "unit 6 (first rows [7]) is missing"},
		{"errors that cancel", withPlan(8, offBy(map[int]int64{2: 1, 5: -1})), countsCheck, 8, "unit 2 (first rows [3]) counts 17, the reference 16"},
		{"16-bit diagonal", withKernel(maskKernel(1, 0xffff)), piecesCheck, 17, "the board with first rows"},
		{"panic on a small board", withKernel(panicsFrom(5)), countsCheck, 5, "it panicked: planted"},
		{"panic on a large board", withKernel(panicsFrom(16)), piecesCheck, 16, "it panicked: planted"},
		{"panic on a worker's thread", withKernel(panicsFrom(8)), threadsCheck, 8, "it panicked: planted"},
		{"no symmetry given", plant(backtrack.Rung{MaxN: 9, Complete: sound}.Solver()), countsCheck, 1, "it panicked"},
		{"half of a wide block", withWideProbeOff(), kernelsCheck, 0, "Slice and the probe"},
		{"half of a wide block, in a piece", withWideProbeOff(), piecesCheck, 25, "the piece around the solution"},
		{"narrow sum", withNarrowDot(), kernelsCheck, 0, "Dot, on"},
		{"narrow row set", withNarrowRowSet(), kernelsCheck, 0, "CountRowSet, on"},
		{"short step", withShortStep(), kernelsCheck, 0, "Step, on"},
		{"N! in Count", withCount(func(n int) uint64 { return new(big.Int).MulRange(1, int64(n)).Uint64() }), functionCheck, 2, "its Count gave 2, and the count is 0. Likely cause: these are N!"},
		{"state in Count", withCount(func(n int) uint64 { largest = max(largest, n); return publishedTotal(largest) }), functionCheck, 8, "it keeps state"},
	} {
		checks, _ := checkPlanted(t, fault.rung, []string{fault.check}, fault.n)
		if len(checks) != 1 {
			t.Errorf("%s: got %+v, want one check", fault.name, checks)
		} else if got := checks[0]; got.OK || got.Variant != "planted" || got.FailingN != fault.n || !strings.Contains(got.Detail, fault.detail) {
			t.Errorf("%s: got %+v, want a failure at N=%d with %q", fault.name, got, fault.n, fault.detail)
		}
	}
	if checks, _ := checkPlanted(t, withKernel(sound), []string{countsCheck, functionCheck, piecesCheck}, 17); len(checks) != 3 || FirstFailure(checks) != nil {
		t.Errorf("without a fault: got %+v", checks)
	}
}

func TestAKernelThatCountsElsewhereIsUncheckedAndNotWrong(t *testing.T) {
	elsewhere := func(white, black *bycolour.Queens, weights []uint8) uint64 {
		ownWhite, ownBlack := *white, *black
		ownWhite.Ways, ownBlack.Ways = make([]uint64, len(weights)), make([]uint64, len(weights))
		return colour.Rung.CountRowSet(&ownWhite, &ownBlack, weights)
	}
	checks, unchecked := checkPlanted(t, plant(bycolour.Rung{CountRowSet: elsewhere}.Solver()), []string{kernelsCheck})
	if len(checks) != 0 || len(unchecked) != 1 {
		t.Errorf("got %+v and %+v", checks, unchecked)
	}
}

func TestFaultyListsAreCaught(t *testing.T) {
	a, b, c := []int{1, 3, 5, 0, 2, 4}, []int{2, 5, 1, 4, 0, 3}, []int{3, 0, 4, 1, 5, 2}
	for want, boards := range map[string][][]int{
		"board [5 3 1 6 4 2] is missing":        {a, b, c},
		"board [2 4 6 1 3 5] is listed twice":   {a, b, c, a},
		"board [1 4 6 1 3 5] is not a solution": {{0, 3, 5, 0, 2, 4}, b, c},
	} {
		if err := checkList(6, boards); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNoCheckPassesOnAnEmptyRange(t *testing.T) {
	for maxN, want := range map[int][]string{0: nil, 7: {countsCheck, functionCheck}} {
		checks, _ := checkPlanted(t, plant(backtrack.Rung{MaxN: maxN, Symmetry: backtrack.Mirror, Complete: panicsFrom(8)}.Solver()), []string{countsCheck, functionCheck, piecesCheck})
		var passes []string
		for _, c := range checks {
			if c.OK {
				passes = append(passes, c.Name)
			}
		}
		if !slices.Equal(passes, want) || (FirstFailure(checks) == nil) != (want != nil) {
			t.Errorf("MaxN %d: got %+v, want passes of %v", maxN, checks, want)
		}
	}
}

func TestASlowRungIsCheckedAsFarAsItGets(t *testing.T) {
	f := newChecker(t.Context(), LadderOptions{}).counts(subject{catalogue.Standard, scope{WholeN: 18, Patience: 1}})
	if !strings.HasPrefix(f.Covered, "totals for N=1..8,") || len(f.Unchecked) != 1 || !strings.Contains(f.Unchecked[0].Reason, "too slow for N=9") {
		t.Errorf("got %+v", f)
	}
}

func TestA32BitSumIsCaught(t *testing.T) {
	f := newChecker(t.Context(), LadderOptions{}).sums(func(ctx context.Context, plan unit.Plan, _ int) (uint64, error) {
		work, total := plan.NewWorker(), uint32(0)
		for index := range plan.Units {
			count, _ := work(ctx, index)
			total += uint32(count)
		}
		return uint64(total), nil
	})
	if !strings.Contains(f.Failure, "lost bits") {
		t.Errorf("got %+v, want the sum to be refused", f)
	}
}

func publishedTotal(n int) uint64 {
	counts, _ := Published(n)
	return counts.Total
}
