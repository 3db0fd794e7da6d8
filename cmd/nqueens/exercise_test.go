package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/study/exercise"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// TestEveryExerciseAndAnswerIsRight times nothing: scripts/exercises.sh checks the gains.
func TestEveryExerciseAndAnswerIsRight(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	names := exercise.Names()
	c.remove(names...) // the checkout may be a student's
	copyFile := func(name, from, to string) {
		text, err := os.ReadFile(filepath.Join(c.dir, "internal/study/exercise/_exercises", name, from))
		if err != nil {
			t.Fatal(err)
		}
		c.write("variants/"+name+"/"+to, string(text))
	}
	checkAll := func() {
		c.expect(0, "go build -ldflags=-w -o nqueens.exe ./cmd/nqueens")
		c.expect(0, "./nqueens.exe verify --max-n 10 --variant "+strings.Join(names, ","))
	}

	// Each start runs go generate, so all but one exercise are written by hand.
	for _, name := range names {
		if name != "symmetry" {
			copyFile(name, "solver.go", "solver.go")
			copyFile(name, "exercise.go", "exercise.go")
			c.write("variants/"+name+"/doc.go", "package "+name+"\n\nconst Parent, Idea = `bitmask`, `Exercise: a copy.`\n")
		}
	}
	c.expect(0, "nqueens exercise start symmetry", "exercise grade symmetry")
	checkAll()
	for _, name := range names {
		copyFile(name, "answer/exercise.go", "exercise.go")
	}
	checkAll()
	explain := exec.Command(filepath.Join(c.dir, "nqueens.exe"), "explain", "4")
	if got := start(t, explain).wait(); got.status != 0 || strings.Contains(got.stdout+got.stderr, "copying") {
		t.Errorf("explain does not leave the exercises out: %+v", got)
	}

	// The program is now older than a mistake, which start must not overwrite and grade must see.
	c.edit("variants/symmetry/exercise.go", "case col == mirrored:", "case col == mirrored && n < 13:")
	c.expect(exit.StatusUsage, "./nqueens.exe exercise start symmetry", "left as it is")
	// A typo in another exercise is not in the way.
	c.write("variants/copying/exercise.go", "package copying\n\nfunc (")
	c.expect(exit.StatusFailed, "./nqueens.exe exercise grade symmetry --json", `"right": false`, `"passed": false`, "N=13")
	c.expect(exit.StatusFailed, "./nqueens.exe exercise grade copying", "variants/copying/exercise.go:3")
	c.expect(0, "./nqueens.exe exercise hint copying", "Hint 1")
}
