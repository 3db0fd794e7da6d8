package counting

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// MaxShards bounds the number of shards of one count.
const MaxShards = 1_000_000

// A Shard is one of several parts of a count: every Of-th unit, from unit Index.
type Shard struct{ Index, Of int }

// Whole is the shard that is an entire count.
var Whole = Shard{0, 1}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// ParseShard reads "I/K".
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(first))
	of, err2 := strconv.Atoi(strings.TrimSpace(second))
	if err1 != nil || err2 != nil || index < 0 || index >= of || of > MaxShards {
		return Shard{}, fmt.Errorf("bad shard %.40q: give I/K with I from 0 to K-1 and K at most %d, such as 0/16", text, MaxShards)
	}
	return Shard{index, of}, nil
}

// Plan returns the shard's part of a plan, with its units numbered from 0.
func (s Shard) Plan(whole unit.Plan) unit.Plan {
	if s == Whole {
		return whole
	}
	part := whole
	part.Units = s.unitsBelow(whole.Units)
	part.NewWorker = func() unit.Worker {
		work := whole.NewWorker()
		return func(ctx context.Context, index int) (uint64, error) { return work(ctx, s.inWhole(index)) }
	}
	if whole.Neighbours != nil {
		part.Neighbours = func(index int) unit.Span {
			all := whole.Neighbours(s.inWhole(index))
			return unit.Span{From: s.unitsBelow(all.From), To: s.unitsBelow(all.To)}
		}
	}
	return part
}

// inWhole returns the number that one of the shard's units has in the whole plan.
func (s Shard) inWhole(index int) int { return s.Index + index*s.Of }

// unitsBelow returns how many of the whole plan's units below the given one are the shard's.
func (s Shard) unitsBelow(index int) int { return (index - s.Index + s.Of - 1) / s.Of }

// A Cluster is a way to share out a count: in shards, each on some threads.
type Cluster struct{ Shards, Threads int }

// Check refuses a cluster that no count can have.
func (c Cluster) Check() error {
	if c.Shards < 1 || c.Shards > MaxShards || c.Threads < 1 || c.Threads > MaxJobs {
		return fmt.Errorf("%d shards of %d threads is out of range: give 1 to %d shards, of 1 to %d threads", c.Shards, c.Threads, MaxShards, MaxJobs)
	}
	return nil
}

// SetUps counts how often the cluster's workers would set up each span of
// neighbours. It plays the queue of every shard, with workers that take turns, and counts no unit.
func (c Cluster) SetUps(whole unit.Plan) map[unit.Span]int {
	setUps := map[unit.Span]int{}
	if whole.Neighbours == nil {
		return setUps
	}
	for index := range min(c.Shards, whole.Units) {
		shard := Shard{index, c.Shards}
		plan := shard.Plan(whole)
		q := newQueue(plan, Tally{}, min(c.Threads, plan.Units))
		ready := make([]unit.Span, len(q.shares)) // what each worker has set up
		for done := 0; done < plan.Units; {
			for worker := range ready {
				if q.shares[worker].Len() > 0 {
					q.finish(worker, 0)
					done++
				}
				next, ok := q.take(worker)
				if at := shard.inWhole(next); ok && (at < ready[worker].From || at >= ready[worker].To) {
					ready[worker] = whole.Neighbours(at)
					setUps[ready[worker]]++
				}
			}
		}
	}
	return setUps
}
