package channels

// A pipe carries numbers from one goroutine to another, in order.
type pipe struct{ numbers chan int }

func newPipe() *pipe { return &pipe{numbers: make(chan int)} }

// send puts a number into the pipe.
func (p *pipe) send(number int) { p.numbers <- number }

// close is the sender's last call.
func (p *pipe) close() { close(p.numbers) }

// receive hands every number to use, and returns once the pipe is closed and empty.
func (p *pipe) receive(use func(number int)) {
	for number := range p.numbers {
		use(number)
	}
}
