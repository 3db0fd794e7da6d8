package exercise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/format"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/verify"
)

// DefaultBudget is the time for the whole comparison.
const DefaultBudget = 6 * time.Second

// A Grade is the verdict on a student's rung. Its Interval is its speed over the base's, or zero if it was not timed.
type Grade struct {
	Name  string `json:"name"`
	Right bool   `json:"right"`
	paired.Interval
	Target    float64          `json:"target"`
	Passed    bool             `json:"passed"`
	Medal     string           `json:"grade,omitempty"`      // the highest reached, if the exercise has several
	Reason    string           `json:"reason,omitempty"`     // why it has not passed
	HandedOut *paired.Interval `json:"handed_out,omitempty"` // the code that the student started from, in the same run
	Answer    *paired.Interval `json:"answer,omitempty"`     // ours, after a pass
	Unchecked []string         `json:"unchecked,omitempty"`  // the statement's rules that no test can check
}

// Grade verifies the student's rung in the checkout at root, checks that it keeps the
// rules, times it, and records a pass. note is given a sentence on each step.
func (e Exercise) Grade(ctx context.Context, root string, budget time.Duration, note func(string)) (g Grade, err error) {
	g = Grade{Name: e.Name, Target: e.Target}
	for _, rule := range e.notes("unchecked") {
		g.Unchecked = append(g.Unchecked, strings.TrimSpace(rule))
	}
	if err := e.checkStarted(root); err != nil {
		return g, err
	}
	s := submission{Exercise: e}
	if s.root, err = gotool.RealPath(root); err != nil {
		return g, err
	}
	if s.source, err = e.readSource(root); err != nil {
		return g, err
	}
	if s.builds, err = builds.Open(ctx, root); err != nil {
		return g, err
	}
	defer s.builds.Close()

	if objection := s.judge(ctx, &g, budget, note); objection != nil {
		g.Reason, g.Answer = objection.Error(), nil
		return g, ctx.Err()
	}
	g.Passed = true
	for _, medal := range e.Medals {
		if g.Low > medal.Target {
			g.Medal = medal.Name
		}
	}
	return g, e.recordPass(root, g)
}

// judge fills in what it finds, and returns the first reason not to pass.
func (s submission) judge(ctx context.Context, g *Grade, budget time.Duration, note func(string)) error {
	note(fmt.Sprintf("Building and verifying variants/%s.", s.Name))
	command, err := s.command(ctx)
	if err != nil {
		return err
	}
	if err := s.verify(ctx, command); err != nil {
		return err
	}
	g.Right = true
	if err := s.checkSource(s.source); err != nil {
		return err
	}
	if s.lacksCPUs() {
		return errors.New("this exercise is about threads and needs two CPUs, but this machine offers one")
	}

	note(fmt.Sprintf("Comparing it with %s at N=%d.", s.Base, s.Size))
	c, err := s.compare(ctx, budget)
	if err != nil {
		return err
	}
	// Only one result is graded, so the intervals need no widening for their number.
	g.Interval, g.HandedOut, g.Answer = c.Results[0].Alone, &c.Results[1].Alone, &c.Results[2].Alone
	if g.High < s.Target {
		return errors.New("it is not fast enough yet: get a hint with go run ./cmd/nqueens exercise hint " + s.Name)
	}
	note("Checking the statement's rules.")
	if err := cmp.Or(s.testRules(ctx), s.checkSpeed(*g, c.Warnings)); err != nil {
		return err
	}
	// A default verify stops early on a busy machine. With --max-n it goes as far as it would on any.
	err = s.verify(ctx, command, "--max-n", strconv.Itoa(verify.DefaultMaxN))
	g.Right = err == nil
	return err
}

// compare times the student's code, the code as handed out and our answer against the base, in one run.
// Each is a program of its own, so that nothing else in the checkout can lend it a hand.
func (s submission) compare(ctx context.Context, budget time.Duration) (*timing.Comparison, error) {
	r := timing.Request{N: s.Size, Threads: s.Threads, Checkout: s.root}
	r.Terms = paired.Terms{Budget: budget, Precision: paired.DefaultPrecision}
	r.Note, r.Progress = func(string) {}, func(string, int, int) {}
	return r.Compare(ctx, []builds.Contender{
		{Name: s.Base, Subject: s.Base},
		s.contender(s.Name, s.source),
		s.contender(handedOutName, s.files(false)),
		s.contender("our answer", s.files(true)),
	})
}

// checkSpeed says why timings that may reach the target are no pass, or returns nil.
func (e Exercise) checkSpeed(g Grade, warnings []paired.Warning) error {
	for _, w := range warnings {
		// The rounds that a suspension spoiled were run again.
		// The code as handed out has no memo: its first count can be slow only by touching fresh memory.
		isHarmless := w.Kind == paired.Suspended || w.Kind == paired.Advice || w.Kind == paired.Remembers && w.Name == handedOutName
		if !isHarmless {
			return fmt.Errorf("a ratio with this warning is no pass. %s", w)
		}
	}
	switch {
	case g.HandedOut.Ratio >= e.Target:
		return fmt.Errorf("the code as handed out reached the target too, so this run shows nothing: close other programs, and undo any changes to %s", e.Base)
	case g.Low > e.Target && g.Low > g.HandedOut.High:
		return nil
	}
	return errors.New("the run was too noisy to tell: close other programs, give a longer --budget, or gain a little more")
}

// Text returns a grade of the exercise for a terminal, less the reason for a failure.
func (e Exercise) Text(root string, g Grade) string {
	if g.HandedOut == nil || !g.Right {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "The counts are right. These are the speeds over %s, with their 95%% intervals:\n\n", e.Base)
	table := spell.NewTable(spell.Left(""), spell.Right(""), spell.Left(""))
	table.Indent = "  "
	add := func(label string, s paired.Interval) {
		table.Add(label, spell.Times(s.Ratio), fmt.Sprintf("(%s to %s)", spell.Times(s.Low), spell.Times(s.High)))
	}
	add("handed out", *g.HandedOut)
	add("your code", g.Interval)
	table.Add("the target", spell.Times(e.Target), "")
	if g.Answer != nil {
		add("our answer", *g.Answer)
	}
	out.WriteString(table.Text() + "\n")
	if !g.Passed {
		return out.String()
	}
	for _, rule := range g.Unchecked {
		fmt.Fprintf(&out, "grade cannot check %s\n\n", rule)
	}
	course := ReadCourse(root)
	return out.String() + e.lesson(root, g) + "\n" + course.nextStep(root, slices.Index(Names(), e.Name))
}

// lesson tells a student who has passed what our answer does, unless a higher grade is left to reach.
func (e Exercise) lesson(root string, g Grade) string {
	verdict := "Passed."
	for i, medal := range e.Medals {
		if medal.Name != g.Medal {
			continue
		}
		verdict = "Passed, with the grade " + medal.Name + "."
		if higher := e.Medals[i+1:]; len(higher) > 0 {
			return fmt.Sprintf("%s There is more to find: %s needs %gx.\n", verdict, higher[0].Name, higher[0].Target)
		}
	}
	difference := "Your code is the same as our answer.\n"
	if diff := e.diffFromAnswer(root); diff != "" {
		difference = "The lines marked - are yours, and those marked + are our answer's:\n\n" + diff
	}
	return fmt.Sprintf("%s %s\n%s", verdict, difference, e.notes("why")[0])
}

func (e Exercise) diffFromAnswer(root string) string {
	yours, _ := os.ReadFile(filepath.Join(e.folder(root), studentFile)) // it is empty if the code is in other files
	// What an editor has done to the spacing is no difference.
	if formatted, err := format.Source(yours); err == nil {
		yours = formatted
	}
	return udiff.Unified(path.Join("variants", e.Name, studentFile), e.answerPath(), string(yours), string(e.file(answerFile)))
}

// handedOutName labels the exercise's own slow code in a comparison.
const handedOutName = "the code as handed out"
