package judge

import (
	"io"

	"github.com/nqueens/nqueens/internal/sys/input"
)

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
