package exercise

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// time compares the student's code, the code as handed out and our answer with the base.
func (s submission) time(ctx context.Context, command string, g *Grade, budget time.Duration) (warnings []string, err error) {
	if g.Speed, warnings, err = s.compare(ctx, command, budget); err != nil {
		return nil, err
	}
	var ours [2]Speed
	for i, solved := range []bool{false, true} {
		b, err := s.build(ctx, s.files(solved))
		if err != nil {
			return nil, err
		}
		program, err := b.Compile(ctx, "./cmd/nqueens")
		if err != nil {
			return nil, err
		}
		if ours[i], _, err = s.compare(ctx, program.Path, budget/3); err != nil {
			return nil, err
		}
	}
	g.HandedOut, g.Answer = &ours[0], &ours[1]
	return warnings, nil
}

func (s submission) compare(ctx context.Context, command string, budget time.Duration) (Speed, []string, error) {
	var out bytes.Buffer
	var said child.Excerpt
	args := []string{command, "compare", s.Base, s.Name, "--size", strconv.Itoa(s.Size), "--jobs", strconv.Itoa(s.Threads), "--budget", budget.String(), "--json"}
	if _, err := (child.Command{Args: args, Dir: s.root, Stdout: &out, Stderr: &said}).Run(ctx); err != nil {
		return Speed{}, nil, err
	}
	var reply struct {
		Results  [1]Speed
		Warnings []string
	}
	if json.Unmarshal(out.Bytes(), &reply) != nil {
		_, message, _ := bytes.Cut(said.Bytes(), []byte("nqueens: "))
		return Speed{}, nil, errors.New(gotool.FirstComplaint(string(message)))
	}
	return reply.Results[0], reply.Warnings, nil
}
