package exercise

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// These files record a student's progress. They are in the rung's folder, and go with it.
const (
	hintsFile  = "hints.txt"  // the hints that have been given
	passedFile = "passed.txt" // a line for each pass
)

func (e Exercise) folder(root string) string { return filepath.Join(root, "variants", e.Name) }

func (e Exercise) checkStarted(root string) error {
	_, err := os.Stat(e.folder(root))
	if errors.Is(err, fs.ErrNotExist) {
		return exit.Usage(fmt.Errorf("the exercise %s is not started: run nqueens exercise start %[1]s", e.Name))
	}
	return err
}

// Hint returns one more hint than last time. After the last, it returns them all.
func (e Exercise) Hint(root string) (string, error) {
	hints := e.notes("hint")
	label := func(i int) string { return fmt.Sprintf("Hint %d of %d: ", i+1, len(hints)) }
	for i := range hints {
		hints[i] = label(i) + hints[i]
	}
	if e.checkStarted(root) != nil {
		return hints[0] + "Start the exercise to get the others.\n", nil
	}

	path := filepath.Join(e.folder(root), hintsFile)
	given, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	for i, hint := range hints {
		if !strings.Contains(string(given), label(i)) {
			return hint, os.WriteFile(path, append(given, hint...), 0o666)
		}
	}
	return fmt.Sprintf("%sThere are no more. Our answer is %s.\n", strings.Join(hints, ""), e.answerPath()), nil
}

// A Progress says how far a student has got with an exercise.
type Progress struct {
	Exercise
	Passed bool   `json:"passed"`
	Medal  string `json:"grade,omitempty"` // the best so far
}

// A Course is the progress with every exercise, the easiest first.
type Course []Progress

// ReadCourse returns the progress in the checkout at root. If root is empty, nothing is passed.
func ReadCourse(root string) (course Course) {
	for _, e := range All() {
		course = append(course, e.progress(root))
	}
	return course
}

func (e Exercise) progress(root string) Progress {
	record, err := os.ReadFile(filepath.Join(e.folder(root), passedFile))
	p := Progress{Exercise: e, Passed: root != "" && err == nil}
	for _, medal := range e.Medals {
		if p.Passed && slices.Contains(strings.Fields(string(record)), medal.Name) {
			p.Medal = medal.Name
		}
	}
	return p
}

// recordPass adds a line to the record, so that a worse grade never replaces a better one.
func (e Exercise) recordPass(root string, g Grade) error {
	record, err := os.OpenFile(filepath.Join(e.folder(root), passedFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(record, strings.TrimSpace(fmt.Sprintf("%.2fx %s %s", g.Ratio, e.Base, g.Medal)))
	return errors.Join(err, record.Close())
}

func (e Exercise) lacksCPUs() bool { return counting.DefaultJobs() < e.Threads }

// List returns the course as a table, and says how to go on.
func (c Course) List(root string) string {
	table := spell.NewTable(spell.Left("exercise"), spell.Left("it is about"), spell.Left("the speed to reach"), spell.Left("progress"))
	for _, p := range c {
		state := ""
		switch {
		case p.Passed:
			state = strings.TrimSpace("passed " + p.Medal)
		case p.lacksCPUs():
			state = "needs two CPUs"
		}
		table.Add(p.Name, p.Topic, fmt.Sprintf("%gx %s", p.Target, p.Base), state)
	}
	return table.Text() + "\n" + c.nextStep(root, 0)
}

// nextStep names the first exercise that is left to do, from an index on or else before it.
func (c Course) nextStep(root string, from int) string {
	for _, p := range slices.Concat(c[from:], c[:from]) {
		if p.Passed || p.lacksCPUs() {
			continue
		}
		verb := "start"
		if root != "" && p.checkStarted(root) == nil {
			verb = "grade"
		}
		return fmt.Sprintf("The next exercise is %s:\n\n    go run ./cmd/nqueens exercise %s %[1]s\n", p.Name, verb)
	}
	return "You have passed every exercise that this machine can grade.\n"
}
