// Package exercise hands out slow rungs for a student to speed up, and grades the results.
//
// An exercise is a row of the table below, and a folder in _exercises:
//
//   - solver.go has the search, which stays as it is, so that no faster rung can be pasted in.
//   - exercise.go is the slow part, and answer/exercise.go our answer.
//   - notes.txtar has the statement, the hints, and why the answer works.
package exercise

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"text/tabwriter"

	"golang.org/x/tools/txtar"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// An Exercise is a rung that is right but slow, and a speed to reach.
type Exercise struct {
	Name   string  `json:"name"`
	Base   string  `json:"base"`   // the rung that it is timed against
	Size   int     `json:"size"`   // of the board that it is timed on
	Target float64 `json:"target"` // its speed over the base's
	Topic  string  `json:"topic"`
}

// All returns the exercises, the easiest first. A target lies well above the code
// as handed out and well below our answer, so that both hold on any CPU.
func All() []Exercise {
	const size = 12 // the least whose branches a CPU cannot learn by heart
	return []Exercise{
		{"copying", "recursive", size, 1.5, "large values that are passed by value"},
		{"hashing", "recursive", size, 1.2, "a map with small keys"},
		{"symmetry", "bitmask", size, 1.4, "work that is done twice"},
		{"logging", "tables", size, 2, "arguments that escape to the heap"},
		{"garbage", "tables", size, 1.25, "allocation in a hot loop"},
		{"dispatch", "recursive", size, 2.7, "interfaces and inlining"},
		{"bitset", "tables", size, 2, "loops over a few flags"},
		{"guessing", "recursive", size, 2.1, "mispredicted branches"},
		{"channels", "tables", size, 2, "the cost of talking between goroutines"},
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

// List returns the exercises as a table.
func List() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "exercise\tit is about\tthe speed to reach")
	for _, e := range All() {
		fmt.Fprintf(table, "%s\t%s\t%gx %s\n", e.Name, e.Topic, e.Target, e.Base)
	}
	table.Flush()
	fmt.Fprintf(&out, "\nThe easiest comes first. To begin: go run ./cmd/nqueens exercise start %s\n", All()[0].Name)
	return out.String()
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

// notes returns the texts of one kind: "statement", "hint" or "why".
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
	return e.notes("statement")[0] + fmt.Sprintf(`
Edit variants/%[1]s/%[2]s. Read %[3]s, but leave it as it is.
To pass, count N=%[4]d at least %[5]g times as fast as the rung %[6]s.

    go run ./cmd/nqueens exercise grade %[1]s
    go run ./cmd/nqueens exercise hint %[1]s
`, e.Name, studentFile, fixedFile, e.Size, e.Target, e.Base)
}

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
