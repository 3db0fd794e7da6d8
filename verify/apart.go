package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/guard"
)

// Each check of a user's rung runs apart, in a copy of this program. Whatever
// the rung does there, the caller lives to report it, in a test as in the command.

// taskPrefix starts the task of such a copy. The rest is a task as JSON.
const taskPrefix = "verify "

type task struct {
	Variant, Check string
	Scope          scope
}

// lookup is a variable so that tests can add rungs.
var lookup = catalogue.Lookup

// A copy never reaches main, which may be anyone's.
func init() {
	if text, isCopy := strings.CutPrefix(guard.Task(), taskPrefix); isCopy {
		signal.Ignore(os.Interrupt) // the watcher hears it too, and must not take it for a crash
		answer, _ := json.Marshal(serve(text))
		guard.Exit(0, string(answer))
	}
}

// runApart runs one check in a copy. After an exit, a hang, a print or a crash, no other check is worth the wait.
func (c *checker) runApart(s subject, name string) finding {
	text, _ := json.Marshal(task{s.Name, name, s.scope})
	ending, err := guard.Watcher{
		Task:     taskPrefix + string(text),
		Env:      []string{fmt.Sprint("GOMAXPROCS=", max(runtime.GOMAXPROCS(0), severalThreads))},
		Prints:   os.Stderr,
		Note:     c.options.Waiting,
		Patience: guard.Patience,
	}.Run(c.ctx)
	if c.ctx.Err() != nil {
		return finding{}
	}
	var f finding
	switch {
	case err != nil:
		f = failure(fmt.Errorf("it cannot be checked, because no second process can start: %w", err))
	case ending.Fault != nil && name == threadsCheck:
		f = failure(onSeveralThreads(ending.Fault))
	case ending.Fault != nil:
		f = failure(ending.Fault)
	case json.Unmarshal([]byte(ending.Answer), &f) != nil:
		f = failure(fmt.Errorf("the process that checked it answered %q", ending.Answer))
	case ending.Printed == nil:
		return f
	case f.Failure == "":
		ending.Printed.What += guard.PrintsAreTimed
		f = failure(ending.Printed)
	}
	f.Final = true
	return f
}

// serve is the copy's side of runApart.
func serve(text string) finding {
	var t task
	if err := json.Unmarshal([]byte(text), &t); err != nil {
		return failure(err)
	}
	rung, err := lookup(t.Variant)
	if err != nil {
		return failure(err)
	}
	return newChecker(context.Background(), LadderOptions{}).runHere(subject{rung, t.Scope}, t.Check)
}
