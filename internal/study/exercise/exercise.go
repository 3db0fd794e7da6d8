// Package exercise hands out slow rungs for a student to speed up, and grades the results.
//
// An exercise is a row of the table below, and a folder in _exercises:
//
//   - solver.go has the search, which stays as it is, so that no faster rung can be pasted in.
//   - exercise.go is the slow part, and answer/exercise.go our answer.
//   - rules_test.go, if the statement has rules, tests them. Its messages are for the student.
//   - notes.txtar has the statement, the hints, why the answer works, and any rule that stays unchecked.
package exercise

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// An Exercise is a rung that is right but slow, and a speed to reach.
type Exercise struct {
	Name    string  `json:"name"`
	Base    string  `json:"base"`   // the rung that it is timed against
	Size    int     `json:"size"`   // of the board that it is timed on
	Target  float64 `json:"target"` // its speed over the base's
	Topic   string  `json:"topic"`
	Threads int     `json:"threads"`          // that it and its base are timed on
	Medals  []Medal `json:"grades,omitempty"` // if it has several targets: the lowest, which is Target, first
}

// A Medal is one of an exercise's several grades.
type Medal struct {
	Name   string  `json:"name"`
	Target float64 `json:"target"`
}

// All returns the exercises, the easiest first. A target lies well above the code
// as handed out and well below our answer, so that both hold on any CPU.
func All() []Exercise {
	const (
		size     = 12 // the least whose branches a CPU cannot learn by heart
		joinSize = 11 // whose pairs are many millions, and whose records outgrow a core's own caches
		longSize = 13 // whose count takes far longer than it does to wake a thread
		evenSize = 14 // as long, and with no middle column, so that mirror images are half of the work
	)
	medals := []Medal{{"bronze", 0.5}, {"silver", 2}, {"gold", 6.5}}
	return []Exercise{
		{"copying", "recursive", size, 1.5, "large values that are passed by value", 1, nil},
		{"hashing", "recursive", size, 1.2, "a map with small keys", 1, nil},
		{"symmetry", "bitmask", size, 1.4, "work that is done twice", 1, nil},
		{"logging", "tables", size, 2, "arguments that escape to the heap", 1, nil},
		{"garbage", "tables", size, 1.25, "allocation in a hot loop", 1, nil},
		{"dispatch", "recursive", size, 2.7, "interfaces and inlining", 1, nil},
		{"bitset", "tables", size, 2, "loops over a few flags", 1, nil},
		{"guessing", "recursive", size, 2.1, "mispredicted branches", 1, nil},
		{"channels", "tables", size, 2, "the cost of talking between goroutines", 1, nil},
		{"layout", "recursive", joinSize, 0.28, "records that are larger than the part that a loop reads", 1, nil},
		{"blocking", "recursive", joinSize, 0.15, "a loop order that does not fit the cache", 1, nil},
		{"slicing", "recursive", joinSize, 0.45, "bit slicing, on a plain join of half boards", 1, nil},
		{"sharing", "bitmask", longSize, 0.45, "threads that write to one cache line", 2, nil},
		{"balance", "bitmask", evenSize, 1.35, "threads with unequal work", 2, nil},
		{"mystery", "recursive", size, medals[0].Target, "three causes, none of them named", 1, medals},
	}
}

// Names returns the names of all exercises.
func Names() (names []string) {
	for _, e := range All() {
		names = append(names, e.Name)
	}
	return names
}

// Lookup returns the exercise with the given name.
func Lookup(name string) (Exercise, error) {
	for _, e := range All() {
		if strings.EqualFold(e.Name, strings.TrimSpace(name)) {
			return e, nil
		}
	}
	return Exercise{}, fmt.Errorf("unknown exercise %s: choose from %s", input.Quote(name, 40), strings.Join(Names(), ", "))
}

// folders has the exercises. The underscore keeps them out of ./..., and so out of every user's tests.
//
//go:embed _exercises
var folders embed.FS

// The files of an exercise.
const (
	fixedFile   = "solver.go"
	studentFile = "exercise.go"
	answerFile  = "answer/" + studentFile
	rulesFile   = "rules_test.go"
)

func (e Exercise) file(name string) []byte {
	text, err := fs.ReadFile(folders, path.Join("_exercises", e.Name, name))
	if err != nil {
		panic(err) // a test reads them all
	}
	return text
}

// answerPath says where a checkout has our answer.
func (e Exercise) answerPath() string {
	return path.Join("internal/study/exercise/_exercises", e.Name, answerFile)
}

// notes returns the texts of one kind: "statement", "hint", "why" or "unchecked".
func (e Exercise) notes(kind string) (texts []string) {
	for _, section := range txtar.Parse(e.file("notes.txtar")).Files {
		if section.Name == kind {
			texts = append(texts, string(section.Data))
		}
	}
	return texts
}

// Statement says what is slow, how to see that, and what to reach.
func (e Exercise) Statement() string {
	goal := fmt.Sprintf("To pass, count N=%d at no less than %g times the speed of the rung %s.", e.Size, e.Target, e.Base)
	if e.Target < 1 {
		goal += "\nThe rung is only a yardstick here, so your code need not overtake it."
	}
	if e.Threads > 1 {
		goal += "\nBoth are timed on two threads, so this exercise needs two idle CPUs."
	}
	for _, medal := range e.Medals {
		goal += fmt.Sprintf("\nFor the grade %s, reach %g times.", medal.Name, medal.Target)
	}
	return e.notes("statement")[0] + fmt.Sprintf(statementEnd, e.Name, studentFile, fixedFile, goal)
}

const statementEnd = `
Edit variants/%[1]s/%[2]s. Read %[3]s, but leave it as it is.
Each count must do its own work, so keep nothing in package variables.
%[4]s

    go run ./cmd/nqueens exercise grade %[1]s
    go run ./cmd/nqueens exercise hint %[1]s

If a mistake in your code stops these commands, run go generate. It sets the
exercise aside, so that they work again. Run it once more when the code compiles.
`

// Start writes the exercise, or our answer to it, as a rung of the checkout at root. It overwrites nothing.
func (e Exercise) Start(ctx context.Context, root string, solved bool) error {
	return scaffold.Add(ctx, root, e.Name, e.files(solved))
}

func (e Exercise) files(solved bool) scaffold.Files {
	files := scaffold.Files{"doc.go": e.doc(), fixedFile: e.file(fixedFile), studentFile: e.file(studentFile)}
	if solved {
		files[studentFile] = e.file(answerFile)
	}
	return files
}

// doc returns the rung's doc.go, which keeps the statement beside the code.
func (e Exercise) doc() []byte {
	doc := fmt.Appendf(nil, "// Package %s is an exercise.\n//\n", e.Name)
	for line := range strings.Lines(e.Statement()) {
		if command, indented := strings.CutPrefix(line, "    "); indented {
			line = "\t" + command
		} else if line != "\n" {
			line = " " + line
		}
		doc = append(doc, "//"+line...)
	}
	return fmt.Appendf(doc, `package %s

// go generate reads these. While Idea starts as it does, bench leaves the rung out unless it is named.
const (
	Parent = %q
	Idea   = %q
	QuickN = %d
)
`, e.Name, e.Base, catalogue.ExerciseMark+e.Topic+".", e.Size)
}
