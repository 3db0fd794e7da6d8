package balance

import "sync/atomic"

// A dealer hands out the tasks, which are numbered from 0. Whichever thread asks first gets the next.
type dealer struct {
	tasks int
	dealt atomic.Int64
}

func newDealer(tasks int) *dealer { return &dealer{tasks: tasks} }

// deal returns a thread's next task, or false if it has no more. The threads may call it at the same time.
func (d *dealer) deal(thread int) (task int, ok bool) {
	task = int(d.dealt.Add(1)) - 1
	return task, task < d.tasks
}
