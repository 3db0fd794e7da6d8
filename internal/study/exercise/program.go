package exercise

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/verify"
)

// A program is a fresh build of the command nqueens, in a temporary folder. Each
// run is a process of its own, so nothing that verify computes can serve compare.
type program struct{ root, path string }

func newProgram(root string) (*program, error) {
	root, err := gotool.RealPath(root)
	if err != nil {
		return nil, err
	}
	folder, err := gotool.TempDir("nqueens-grade-")
	return &program{root, filepath.Join(folder, "nqueens.exe")}, err // only Windows minds the ending
}

func (p *program) remove() { os.RemoveAll(filepath.Dir(p.path)) }

func (p *program) build(ctx context.Context, overlay map[string][]byte) error {
	_, err := gotool.Command{Dir: p.root, Overlay: overlay}.Output(ctx, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", p.path, "./cmd/nqueens")
	return err
}

// ask runs a command with --json, and reads what it prints into reply. Without such output, the error is the command's.
func (p *program) ask(ctx context.Context, reply any, args ...string) error {
	cmd := gotool.Child(ctx, p.path, append(args, "--json")...)
	var said bytes.Buffer
	cmd.Dir, cmd.Stderr = p.root, &said
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	unreadable := json.Unmarshal(out, reply)
	if unreadable == nil {
		return nil
	}
	if _, message, found := strings.Cut("\n"+said.String(), "\nnqueens: "); found {
		return errors.New(gotool.FirstComplaint(message))
	}
	return fmt.Errorf("nqueens %s: %w", args[0], cmp.Or(err, unreadable))
}

// verify returns the first fault of an exercise's rung, or "" if it has none.
func (p *program) verify(ctx context.Context, e Exercise) (fault string, err error) {
	var reply struct {
		OK     bool
		Checks []verify.Check
	}
	// With --max-n, no check stops early because the rung is slow.
	if err := p.ask(ctx, &reply, "verify", "--variant", e.Name, "--max-n", strconv.Itoa(e.Size)); err != nil || reply.OK {
		return "", err
	}
	return fmt.Sprint(verify.FirstFailure(reply.Checks)), nil
}

// compare times an exercise's rung against its base.
func (p *program) compare(ctx context.Context, e Exercise, budget time.Duration) (speed Speed, warnings []string, err error) {
	var reply struct {
		Results  [1]Speed
		Warnings []string
	}
	err = p.ask(ctx, &reply, "compare", e.Base, e.Name, "--size", strconv.Itoa(e.Size), "--budget", budget.String())
	return reply.Results[0], reply.Warnings, err
}
