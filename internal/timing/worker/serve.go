package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
)

// A Reply is what a program answers to a Slice.
type Reply struct {
	Result
	Refusal Refusal // empty if the slice ran
	Failure string  // any other error of the solver
}

// Serve runs the slices that come as JSON on standard input, until that ends. Each reply is a
// message as package child reads them. That package is not in every commit, so the caller gives its mark.
func Serve(runner Runner, mark string) {
	// Ctrl-C is for nqueens, which ends this program. To die of it first would look like a crash.
	signal.Ignore(os.Interrupt)
	defer HoldBallast()()
	warm := sync.OnceFunc(warmHeap)
	requests := json.NewDecoder(os.Stdin)
	for {
		var slice Slice
		err := requests.Decode(&slice)
		if err == io.EOF {
			return
		}
		ExitOn(err)
		var reply Reply
		reply.Result, err = runner.Run(context.Background(), slice)
		if !errors.As(err, &reply.Refusal) && err != nil {
			reply.Failure = err.Error()
		}
		if reply.Bytes > pageBytes {
			warm()
		}
		text, err := json.Marshal(reply)
		ExitOn(err)
		fmt.Printf("%s%s\n", mark, text)
	}
}

// ExitOn ends the program if there is an error.
func ExitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
