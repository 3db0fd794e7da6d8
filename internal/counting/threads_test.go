package counting

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// bitPlan's unit i counts 1<<i, so a sum shows exactly which units are in it.
func bitPlan(units int, before func(context.Context) error) unit.Plan {
	return unit.Plan{Units: units, NewWorker: func() unit.Worker {
		return func(ctx context.Context, index int) (uint64, error) { return 1 << index, before(ctx) }
	}}
}

// spansOf is the Neighbours of a plan whose spans all have one length.
func spansOf(length int) func(int) unit.Span {
	return func(index int) unit.Span {
		from := index - index%length
		return unit.Span{From: from, To: from + length}
	}
}

func TestInterruptedRunsCountEachUnitOnce(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		units := rapid.IntRange(0, 60).Draw(t, "units")
		neighbours := spansOf(rapid.IntRange(1, 20).Draw(t, "neighbours"))
		var tally Tally
		for tally.Done() < units {
			var allowed atomic.Int64
			allowed.Store(rapid.Int64Range(1, 9).Draw(t, "units before the interruption"))
			plan := bitPlan(units, func(context.Context) error {
				if allowed.Add(-1) < 0 {
					return context.Canceled
				}
				return nil
			})
			plan.Neighbours = neighbours
			tally, _ = Summation{Plan: plan, Jobs: rapid.IntRange(1, 7).Draw(t, "jobs"), From: tally}.Do(context.Background())
			want := uint64(1)<<tally.Next - 1
			for _, index := range tally.Pending {
				want -= 1 << index
			}
			if tally.Sum.String() != fmt.Sprint(want) {
				t.Fatalf("%+v should have the sum %b", tally, want)
			}
		}
	})
}

func TestShardsPartitionAPlan(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		units, shards := rapid.IntRange(0, 60).Draw(t, "units"), rapid.IntRange(1, 70).Draw(t, "shards")
		var total uint64
		for index := range shards {
			sum, _ := Shard{index, shards}.Plan(bitPlan(units, context.Context.Err)).Sum(context.Background())
			total += sum
		}
		if total != 1<<units-1 {
			t.Fatalf("the shards add up to %b", total)
		}
	})
}

func TestSumsPass64Bits(t *testing.T) {
	largest := unit.Plan{Units: 1000, NewWorker: func() unit.Worker {
		return func(context.Context, int) (uint64, error) { return math.MaxUint64, nil }
	}}
	for _, jobs := range []int{1, 3} {
		tally, err := Summation{Plan: largest, Jobs: jobs}.Do(t.Context())
		if sum := tally.Sum; err != nil || sum.String() != "18446744073709551615000" {
			t.Errorf("%d jobs: got %v, %v", jobs, sum, err)
		}
		if total, err := (Summation{Plan: largest, Jobs: jobs}).Count(t.Context()); err != unit.ErrOverflow {
			t.Errorf("%d jobs, in 64 bits: got %d, %v", jobs, total, err)
		}
	}
}

// Each unit takes a second on the test's made-up clock, so the workers take turns.
func TestWorkersSetUpAsOftenAsProjected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const spans, length = 60, 20
		cluster := Cluster{Shards: 4, Threads: 3}
		var setUps atomic.Int64
		plan := unit.Plan{Units: spans * length, Neighbours: spansOf(length), NewWorker: func() unit.Worker {
			ready := -1
			return func(_ context.Context, index int) (uint64, error) {
				if ready != index/length {
					ready = index / length
					setUps.Add(1)
				}
				time.Sleep(time.Second)
				return 1, nil
			}
		}}
		for index := range cluster.Shards {
			Summation{Plan: Shard{index, cluster.Shards}.Plan(plan), Jobs: cluster.Threads}.Do(t.Context())
		}
		projected := 0
		for _, times := range cluster.SetUps(plan) {
			projected += times
		}
		if want := spans * cluster.Shards; int(setUps.Load()) != want || projected != want {
			t.Errorf("%d set-ups, and %d projected; want one for each span and shard, %d", setUps.Load(), projected, want)
		}
	})
}

func TestIdleWorkersTakeOverNeighbours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := bitPlan(32, func(context.Context) error { time.Sleep(time.Second); return nil })
		plan.Neighbours = spansOf(32)
		started := time.Now()
		total, err := Summation{Plan: plan, Jobs: 4}.Count(t.Context())
		if took := time.Since(started); err != nil || total != 1<<32-1 || took != 8*time.Second {
			t.Errorf("got %b, %v after %v", total, err, took)
		}
	})
}

func TestFewUnitsArePendingAtOnce(t *testing.T) {
	for _, workers := range []int{1, 100, MaxJobs} {
		q := newQueue(unit.Plan{Units: 1e7, Neighbours: spansOf(1e4)}, Tally{}, workers)
		for worker := range workers {
			q.take(worker)
		}
		if pending := len(q.tally().Pending); pending < workers || pending > maxPending {
			t.Errorf("%d workers hold %d units", workers, pending)
		}
	}
}

func TestAFailedReportStopsTheWorkers(t *testing.T) {
	endless := bitPlan(5, func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
	full := errors.New("disk full")
	tally, err := Summation{Plan: endless, Jobs: 2, Every: time.Millisecond, Report: func(Tally) error { return full }}.Do(t.Context())
	if err != full || tally.Done() != 0 || tally.Sum.Sign() != 0 {
		t.Errorf("got %+v, %v", tally, err)
	}
}

func FuzzParseShard(f *testing.F) {
	for _, text := range []string{"0/1", " 3 / 16 ", "16/16", "-1/4", "1", "0/0", "0/99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseShard(text)
		if err != nil {
			return
		}
		if again, _ := ParseShard(s.String()); again != s || s.Index < 0 || s.Index >= s.Of || s.Of > MaxShards {
			t.Errorf("%q gives %v", text, s)
		}
	})
}

func TestAWorkerThatNeverPollsDoesNotHoldUpTheStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 90*time.Minute)
		defer cancel()
		deaf := bitPlan(5, func(context.Context) error { time.Sleep(time.Hour); return nil })
		started := time.Now() // on the test's made-up clock
		tally, err := Summation{Plan: deaf, Jobs: 1}.Do(ctx)
		if late := time.Since(started) - 90*time.Minute; err == nil || late >= time.Second || tally.Sum.String() != "1" || tally.Done() != 1 {
			t.Errorf("got %+v and %v, %v late", tally, err, late)
		}
		time.Sleep(time.Hour) // the worker ends alone
	})
}

func TestWorkersAreBoundedByCoresAndMemory(t *testing.T) {
	if got, err := Workers(unit.Plan{}, MaxJobs); got != DefaultJobs() || err != nil {
		t.Errorf("a small plan: got %d, %v", got, err)
	}
	if _, err := Workers(unit.Plan{WorkerBytes: 1 << 63}, 1); err == nil {
		t.Error("a plan that no machine holds was accepted")
	}
	for free, want := range map[uint64]int{0: 0, 129: 0, 130: 1, 189: 2, 190: 3, 1 << 40: 8} {
		if got, err := workersWithin(free, unit.Plan{SharedBytes: 100, WorkerBytes: 30}, 8); got != want || (err != nil) != (want == 0) {
			t.Errorf("%d bytes: got %d, %v; want %d", free, got, err, want)
		}
	}
}

// checkSeeded is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func checkSeeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		flag.Set("rapid.seed", "9663")
	}
	rapid.Check(t, property)
}
