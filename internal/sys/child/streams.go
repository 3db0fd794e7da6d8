package child

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// drainTime bounds the wait for a pipe that is held by a process that could not be ended.
const drainTime = time.Second

// streams are the pipes of one program. They are our own because those of os/exec
// make Wait wait for every process that inherits them, not just for the program.
type streams struct {
	childEnds []*os.File // which this process closes once the program has its own
	copied    []*os.File // our ends, from which goroutines copy to the caller's writers
	copying   sync.WaitGroup
}

func (s *streams) connect(c Command, cmd *exec.Cmd) (err error) {
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	if cmd.Stdout, err = s.fileFor(c.Stdout); err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if c.Stderr != c.Stdout {
		cmd.Stderr, err = s.fileFor(c.Stderr)
	}
	return err
}

// fileFor returns a file whose text goes to w, or nil for nil.
func (s *streams) fileFor(w io.Writer) (io.Writer, error) {
	if _, isFile := w.(*os.File); isFile || w == nil {
		return w, nil
	}
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.childEnds, s.copied = append(s.childEnds, theirs), append(s.copied, ours)
	s.copying.Go(func() { io.Copy(w, ours) }) // an error is the end of the output
	return theirs, nil
}

func (s *streams) closeChildEnds() { closeAll(s.childEnds) }

// drain waits until all that the program printed has been copied.
func (s *streams) drain() {
	giveUp := time.AfterFunc(drainTime, func() { closeAll(s.copied) })
	s.copying.Wait()
	giveUp.Stop()
	closeAll(s.copied)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// An Excerpt is a writer that keeps the start and the end of an output of any length.
type Excerpt struct{ start, end []byte }

func (e *Excerpt) Write(data []byte) (int, error) {
	const kept = 4 << 10 // of each
	first := min(len(data), kept-len(e.start))
	e.start = append(e.start, data[:first]...)
	e.end = append(e.end, data[first:]...)
	e.end = e.end[max(len(e.end)-kept, 0):]
	return len(data), nil
}

// Bytes returns what was kept.
func (e *Excerpt) Bytes() []byte { return append(e.start, e.end...) }
