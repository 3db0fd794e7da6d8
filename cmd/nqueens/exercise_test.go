package main

import (
	"os"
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
	checkAll := func() {
		c.expect(0, "go vet ./variants/"+strings.Join(names, " ./variants/"))
		c.expect(0, "go build -o nqueens.exe ./cmd/nqueens")
		c.expect(0, "./nqueens.exe verify --max-n 11 --variant "+strings.Join(names, ","))
	}

	for _, name := range names {
		c.expect(0, "nqueens exercise start "+name, "exercise grade "+name)
	}
	checkAll()
	for _, name := range names {
		answer, err := os.ReadFile(filepath.Join(c.dir, "internal/study/exercise/_exercises", name, "answer/exercise.go"))
		if err != nil {
			t.Fatal(err)
		}
		c.write("variants/"+name+"/exercise.go", string(answer))
	}
	checkAll()

	// The program is now older than a mistake, which start must not overwrite and grade must see.
	c.edit("variants/symmetry/exercise.go", "return 1", "return 2")
	c.expect(exit.StatusUsage, "./nqueens.exe exercise start symmetry", "left as it is")
	c.expect(exit.StatusFailed, "./nqueens.exe exercise grade symmetry --json", `"right": false`, `"passed": false`, "N=1")
}
