package channels

// batchSize is large enough to make the channel's cost small, and small enough for the cache.
const batchSize = 512

// A pipe carries numbers from one goroutine to another, in order.
type pipe struct {
	batches chan []int
	// The sender fills one batch while the receiver reads the other.
	filling, other []int
}

func newPipe() *pipe {
	return &pipe{batches: make(chan []int), filling: make([]int, 0, batchSize), other: make([]int, 0, batchSize)}
}

// send puts a number into the pipe.
func (p *pipe) send(number int) {
	p.filling = append(p.filling, number)
	if len(p.filling) == batchSize {
		p.flush()
	}
}

// flush hands over a batch. The channel has no buffer, so a receiver that takes this one is done with the other.
func (p *pipe) flush() {
	p.batches <- p.filling
	p.filling, p.other = p.other[:0], p.filling
}

// close is the sender's last call.
func (p *pipe) close() {
	p.flush()
	close(p.batches)
}

// receive hands every number to use, and returns once the pipe is closed and empty.
func (p *pipe) receive(use func(number int)) {
	for batch := range p.batches {
		for _, number := range batch {
			use(number)
		}
	}
}
