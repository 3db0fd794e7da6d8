package balance

// A dealer hands out the tasks, which are numbered from 0. Each thread gets equally many.
type dealer struct{ next, end [threads]int }

func newDealer(tasks int) *dealer {
	d := &dealer{}
	for thread := range threads {
		d.next[thread] = tasks * thread / threads
		d.end[thread] = tasks * (thread + 1) / threads
	}
	return d
}

// deal returns a thread's next task, or false if it has no more. The threads may call it at the same time.
func (d *dealer) deal(thread int) (task int, ok bool) {
	task = d.next[thread]
	d.next[thread]++
	return task, task < d.end[thread]
}
