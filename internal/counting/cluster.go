package counting

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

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
