package worker

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
)

// Between processes, a request and its reply are one line each. A reply starts
// with a mark, and then a quoted refusal, which is empty if the slice ran.
const (
	requestFormat = "%d %d %t %t %d %d\n"
	replyMark     = '\x00'
	replyFormat   = "%q %q %d %d %d %d %d"
)

// A Print is the start of what a solver wrote among the replies.
type Print string

func (p Print) Error() string {
	return fmt.Sprintf("printed %.60q: a solver that prints is not timed", string(p))
}

// Serve runs the slices that Ask sends, until its input ends.
func Serve(runner Runner, requests io.Reader, replies io.Writer) error {
	defer HoldBallast()()
	warm := sync.OnceFunc(warmHeap)
	in, out := bufio.NewReader(requests), bufio.NewWriter(replies)
	for {
		if _, err := in.Peek(1); err == io.EOF {
			return nil
		}
		var s Slice
		if _, err := fmt.Fscanf(in, requestFormat, &s.N, &s.Calls, &s.Begin, &s.Prepare, &s.From, &s.To); err != nil {
			return err
		}
		result, err := runner.Run(context.Background(), s)
		refusal, refused := errors.AsType[Refusal](err)
		if err != nil && !refused {
			return err
		}
		if result.Bytes > pageBytes {
			warm()
		}
		out.WriteByte(replyMark)
		fmt.Fprintf(out, replyFormat, refusal, result.Scheme, result.Units, result.Elapsed, result.Allocs, result.Bytes, len(result.Counts))
		for _, count := range result.Counts {
			fmt.Fprint(out, " ", count)
		}
		fmt.Fprintln(out)
		if err := out.Flush(); err != nil {
			return err
		}
	}
}

// Ask has Serve run one slice.
func Ask(s Slice, requests io.Writer, replies *bufio.Reader) (Result, error) {
	if _, err := fmt.Fprintf(requests, requestFormat, s.N, s.Calls, s.Begin, s.Prepare, s.From, s.To); err != nil {
		return Result{}, err
	}
	if err := readMark(replies); err != nil {
		return Result{}, err
	}
	var result Result
	var refusal Refusal
	var length int
	if _, err := fmt.Fscanf(replies, replyFormat, &refusal, &result.Scheme, &result.Units, &result.Elapsed, &result.Allocs, &result.Bytes, &length); err != nil {
		return Result{}, err
	}
	result.Counts = make([]uint64, length)
	for i := range result.Counts {
		if _, err := fmt.Fscan(replies, &result.Counts[i]); err != nil {
			return Result{}, err
		}
	}
	if _, err := replies.ReadString('\n'); err != nil {
		return Result{}, err
	}
	if refusal != "" {
		return Result{}, refusal
	}
	return result, nil
}

func readMark(replies *bufio.Reader) error {
	first, err := replies.ReadByte()
	if err != nil || first == replyMark {
		return err
	}
	rest, _ := replies.Peek(replies.Buffered()) // to read on might wait for ever
	text := append([]byte{first}, rest...)
	if end := bytes.IndexAny(text, "\n"+string(replyMark)); end >= 0 {
		text = text[:end]
	}
	return Print(text)
}
