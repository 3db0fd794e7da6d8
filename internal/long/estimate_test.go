package long

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/solver/unit"
	"github.com/nqueens/nqueens/verify"
)

func order(units int, seed uint64, length int) []int {
	s := newShuffle(units, seed, 0)
	s.at(length - 1)
	return s.order
}

func holds(c Projection, want *big.Int) bool {
	return c.Low != nil && c.Low.Cmp(want) <= 0 && want.Cmp(c.High) <= 0
}

func TestTheOrderIsAPermutationFixedByTheSeed(t *testing.T) {
	first := order(500, 1, 500)
	if !slices.Equal(first, order(500, 1, 500)) || slices.Equal(first, order(500, 2, 500)) {
		t.Error("the order does not follow the seed")
	}
	if slices.Sort(first); len(slices.Compact(first)) != 500 || first[499] != 499 {
		t.Error("the order is no permutation")
	}
}

func TestIntervalsHoldTheCountAsOftenAsTheyClaim(t *testing.T) {
	const n, trials = 14, 1000
	rung, _ := catalogue.Lookup("meet")
	plan, _ := rung.Plan(n)
	work, counts := plan.NewWorker(), make([]uint64, plan.Units)
	for i := range counts {
		counts[i], _ = work(t.Context(), i)
	}
	want, _ := verify.PublishedTotal(n)
	for _, size := range []int{MinUnits, plan.Units * 3 / 4} {
		held := 0
		for seed := range uint64(trials) {
			var draws []unitDraw
			for _, index := range order(plan.Units, seed, size) {
				draws = append(draws, unitDraw{index, unit.Sample{Count: counts[index]}})
			}
			if holds(countFromUnits(draws, plan.Units), want) {
				held++
			}
		}
		if held < 920 || held > 975 {
			t.Errorf("samples of %d: %d of %d intervals hold the count", size, held, trials)
		}
	}
}

func TestPiecesGiveIntervalsThatHoldTheCount(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	const trials = 30
	for _, n := range []int{22, 23} {
		plan, _ := catalogue.Default(n).Plan(n)
		want, _ := verify.PublishedTotal(n)
		random := rand.New(rand.NewPCG(1, 2))
		totals := make([]float64, trials*MinPieces)
		for i := range totals {
			totals[i], _ = plan.SamplePiece(t.Context(), random)
		}
		held := 0
		for few := range slices.Chunk(totals, MinPieces) {
			if holds(countFromPieces(few), want) {
				held++
			}
		}
		// The interval of all pieces is about ±8%, and must miss for one seed in twenty. A bias would miss by more.
		all := countFromPieces(totals)
		share, _ := new(big.Rat).SetFrac(all.About, want).Float64()
		if held < 25 || share < 0.85 || share > 1.15 {
			t.Errorf("N=%d: %d of %d intervals hold %v, and all pieces together give %+v", n, held, trials, want, all)
		}
	}
}

func TestNoIntervalWithoutEvidence(t *testing.T) {
	few := []unitDraw{{0, unit.Sample{Count: 1}}, {1, unit.Sample{Count: 5}}, {2, unit.Sample{Count: 9}}}
	for _, draws := range [][]unitDraw{nil, few[:1], few, make([]unitDraw, 2*MinUnits)} {
		if c := countFromUnits(draws, 1000); c.Low != nil {
			t.Errorf("%d draws give %+v", len(draws), c)
		}
	}
	few[0].Part = true
	if c := countFromUnits(few, len(few)); c.Exact {
		t.Errorf("a part of a unit gives %+v", c)
	}
}

func TestAClusterPaysForItsSetUps(t *testing.T) {
	plan := unit.Plan{Units: 100, Neighbours: func(index int) unit.Span { return unit.Span{From: index / 20 * 20, To: index/20*20 + 20} }}
	draws := []unitDraw{{37, unit.Sample{Seconds: 2, SetUpSeconds: 10}}}
	for shards, want := range map[int]CoreTime{1: {200 + 50 + 1, 5}, 4: {200 + 200 + 4, 20}, 50: {200 + 1000 + 50, 100}} {
		if got := costOn(counting.Cluster{Shards: shards, Threads: 1}, plan, draws, startUp{split: 1}); got != want {
			t.Errorf("%d shards: got %+v, want %+v", shards, got, want)
		}
	}
	plan.PreparedParts = 10
	for shards, want := range map[int]float64{1: 1, 100: 10} { // a shard of one unit needs one part
		if got := (startUp{prepare: 1}).forShards(shards, plan); math.Abs(got-want) > 0.01 {
			t.Errorf("%d shards prepare for %v s, want %v", shards, got, want)
		}
	}
}

// sampleMadeUp samples for an hour from a rung whose every plan is the given one.
func sampleMadeUp(t *testing.T, plan unit.Plan) (Estimate, error) {
	rung := &catalogue.Rung{Name: "made-up", Solver: &unit.Solver{MaxN: 8, Split: func(int) unit.Plan { return plan }}}
	return Sample(t.Context(), rung, 8, SampleOptions{Budget: time.Hour, Jobs: 2, Cluster: counting.Cluster{Shards: 1, Threads: 1}})
}

func TestAnExactCountPasses64Bits(t *testing.T) {
	e, err := sampleMadeUp(t, unit.Plan{Units: 10, NewWorker: func() unit.Worker {
		return func(context.Context, int) (uint64, error) { return math.MaxUint64, nil }
	}})
	if want := "184467440737095516150"; err != nil || !e.Exact || e.Low.String() != want || e.High.String() != want {
		t.Errorf("got %+v, %v; want %s", e, err, want)
	}
}

func TestPiecesGiveTheCountWhereNoUnitFinishes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		endless := func(ctx context.Context, _ int) (uint64, error) { <-ctx.Done(); return 0, ctx.Err() }
		piece := func(_ context.Context, random *rand.Rand) (float64, error) {
			time.Sleep(100 * time.Millisecond)
			return 6e20 * random.Float64(), nil
		}
		e, err := sampleMadeUp(t, unit.Plan{Units: 10, NewWorker: func() unit.Worker { return endless }, SamplePiece: piece})
		if err != nil || e.SampledUnits != 0 || e.Low == nil || e.Low.Cmp(wholeNumber(2.8e20)) < 0 || e.High.Cmp(wholeNumber(3.2e20)) > 0 {
			t.Errorf("got %+v, %v; want about 3e20", e, err)
		}
	})
}

func TestAPanicIsAnError(t *testing.T) {
	panicking := func() unit.Worker { panic("oops") }
	for _, plan := range []unit.Plan{{Units: 10, NewWorker: panicking}, {Prepare: func(context.Context) { panic("oops") }}} {
		if _, err := sampleMadeUp(t, plan); err == nil || !strings.HasPrefix(err.Error(), "made-up at N=8 panicked") {
			t.Errorf("got %v", err)
		}
	}
}
