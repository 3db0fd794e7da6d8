package exercise

import (
	"bytes"
	"context"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

const (
	// DefaultBudget is the time for which the student's code is compared with the base.
	DefaultBudget = 4 * time.Second
	// answerBudget is shorter, because no verdict hangs on our answer.
	answerBudget = 1500 * time.Millisecond
)

// A Speed is a ratio to the base, with its 95% interval.
type Speed struct {
	Ratio float64 `json:"ratio"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// A Grade is the verdict on a student's rung. Its Speed is zero if the rung is not right.
type Grade struct {
	Name  string `json:"name"`
	Right bool   `json:"right"`
	Speed
	Target float64 `json:"target"`
	Passed bool    `json:"passed"`
	Reason string  `json:"reason,omitempty"` // why it has not passed
	Answer *Speed  `json:"answer,omitempty"` // ours, after a pass
}

// Grade verifies the student's rung in the checkout at root, and then times it. It
// builds the checkout afresh, so the code on disk is graded however old this program
// is. note is given a sentence on each step.
func (e Exercise) Grade(ctx context.Context, root string, budget time.Duration, note func(string)) (Grade, error) {
	g := Grade{Name: e.Name, Target: e.Target}
	if err := e.checkStarted(root); err != nil {
		return g, err
	}
	p, err := newProgram(root)
	if err != nil {
		return g, err
	}
	defer p.remove()

	note(fmt.Sprintf("Building and verifying variants/%s.", e.Name))
	if err := p.build(ctx, nil); err != nil {
		g.Reason = "the checkout does not build: " + gotool.FirstComplaint(err.Error())
		return g, ctx.Err()
	}
	g.Reason, err = p.verify(ctx, e)
	if g.Reason != "" || err != nil {
		return g, err
	}
	g.Right = true

	note(fmt.Sprintf("Comparing it with %s at N=%d.", e.Base, e.Size))
	speed, warnings, err := p.compare(ctx, e, budget)
	if err != nil {
		return g, err
	}
	g.Speed = speed
	g.Reason = e.objection(speed, warnings, e.keepsSearch(root))
	g.Passed = g.Reason == ""
	if g.Passed {
		note("Timing our answer.")
		if g.Answer, err = e.timeAnswer(ctx, p); err != nil && ctx.Err() == nil {
			note("Our answer could not be timed: " + gotool.FirstComplaint(err.Error()))
		}
	}
	return g, ctx.Err()
}

// objection says why a rung that is right does not pass. It is empty if it does.
func (e Exercise) objection(speed Speed, warnings []string, keepsSearch bool) string {
	// The rounds that a suspension spoiled were run again. Any other warning casts doubt on the ratio.
	warnings = slices.DeleteFunc(slices.Clone(warnings), func(w string) bool { return strings.Contains(w, "was suspended") })
	switch {
	case len(warnings) > 0:
		return "a ratio with a warning is no pass. " + strings.Join(warnings, " ")
	case !keepsSearch:
		return fmt.Sprintf("variants/%s/%s is not as it was handed out: undo your changes to it, and edit %s", e.Name, fixedFile, studentFile)
	case speed.Low > e.Target:
		return ""
	case speed.High < e.Target:
		return "it is not fast enough yet: for a hint, run nqueens exercise hint " + e.Name
	}
	return "the run was too noisy to tell, since the target is inside the interval: close other programs, give a longer --budget, or gain a little more"
}

// keepsSearch reports whether the fixed file is as it was, whatever an editor has done to its spacing.
func (e Exercise) keepsSearch(root string) bool {
	text, err := os.ReadFile(filepath.Join(e.folder(root), fixedFile))
	if err == nil {
		text, err = format.Source(text)
	}
	return err == nil && bytes.Equal(text, e.file(fixedFile))
}

// timeAnswer builds the program again, with our answer in place of the student's files. Those stay untouched.
func (e Exercise) timeAnswer(ctx context.Context, p *program) (*Speed, error) {
	folder := e.folder(p.root)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	overlay := map[string][]byte{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".go" {
			overlay[filepath.Join(folder, entry.Name())] = []byte("package " + e.Name)
		}
	}
	for name, text := range e.files(true) {
		overlay[filepath.Join(folder, name)] = text
	}
	if err := p.build(ctx, overlay); err != nil {
		return nil, err
	}
	speed, _, err := p.compare(ctx, e, answerBudget)
	if err != nil {
		return nil, err
	}
	return &speed, nil
}

// Text returns a grade of the exercise for a terminal, less the reason for a failure.
func (e Exercise) Text(g Grade) string {
	if !g.Right {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "The counts are right. The speed over %s, with its 95%% interval:\n\n", e.Base)
	fmt.Fprintf(&out, "  your code   %s\n  the target  %.2fx\n", g.Speed.text(), e.Target)
	if g.Answer != nil {
		fmt.Fprintf(&out, "  our answer  %s\n", g.Answer.text())
	}
	out.WriteString("\n")
	if g.Passed {
		fmt.Fprintf(&out, "Passed. Our answer is %s.\n\n%s", e.answerPath(), e.notes("why")[0])
	}
	return out.String()
}

func (s Speed) text() string { return fmt.Sprintf("%.2fx (%.2f to %.2f)", s.Ratio, s.Low, s.High) }
