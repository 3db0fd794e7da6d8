package child

import (
	"io"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// keptStderr is how much of the start, and of the end, of standard error is kept.
const keptStderr = 4 << 10

// An output is what is kept of standard output: its start, and its end.
type output struct {
	start     []byte // to just past MaxOutput
	end       tail
	unlimited bool
	flooded   chan struct{} // closed when a limited output passes MaxOutput
}

func newOutput(unlimited bool) *output {
	return &output{unlimited: unlimited, flooded: make(chan struct{})}
}

// read reads to the end of the output, or to its limit.
func (o *output) read(pipe io.Reader) {
	if !o.unlimited {
		pipe = io.LimitReader(pipe, MaxOutput+1)
	}
	io.Copy(&o.end, input.DecodeStream(io.TeeReader(pipe, o))) // an error is the end of the output
	if !o.unlimited && len(o.start) > MaxOutput {
		close(o.flooded)
	}
}

func (o *output) Write(data []byte) (int, error) {
	room := MaxOutput + 1 - len(o.start)
	o.start = append(o.start, data[:min(len(data), room)]...)
	return len(data), nil
}

// An excerpt is the start and the end of standard error.
type excerpt struct{ start, end []byte }

func (e *excerpt) Write(data []byte) (int, error) {
	first := min(len(data), keptStderr-len(e.start))
	e.start = append(e.start, data[:first]...)
	e.end = append(e.end, data[first:]...)
	e.end = e.end[max(len(e.end)-keptStderr, 0):]
	return len(data), nil
}

func (e *excerpt) bytes() []byte { return append(e.start, e.end...) }
