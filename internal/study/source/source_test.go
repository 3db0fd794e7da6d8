package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// root is the root of the checkout.
const root = "../../.."

// lessons spares the tests from reading a rung twice.
var lessons = map[string]*Lesson{}

func lessonOf(t *testing.T, name string) *Lesson {
	t.Helper()
	if lesson, ok := lessons[name]; ok {
		return lesson
	}
	rung, err := catalogue.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	lesson, err := Read(rung)
	if err != nil {
		t.Fatal(err)
	}
	lessons[name] = lesson
	return lesson
}

func names(code []Excerpt) (all []string) {
	for _, e := range code {
		all = append(all, e.Name)
	}
	return all
}

func changed(lesson *Lesson) (all []string) {
	for _, change := range lesson.Changes {
		all = append(all, change.Name)
	}
	return all
}

func TestEveryRungHasALesson(t *testing.T) {
	for _, rung := range catalogue.All() {
		lesson := lessonOf(t, rung.Name)
		text := lesson.Text(Screen{Width: 80}) + lesson.Diff(Screen{Width: 80})
		if len(lesson.Code)+len(lesson.Kernels) == 0 || strings.Contains(text, "\nfunc Count(") || strings.Contains(text, "nqueens:show") || strings.Contains(text, "\x1b") {
			t.Errorf("%s:\n%s", rung.Name, text)
		}
		if rung.Needs != nil && !slices.ContainsFunc(lesson.Kernels, func(k Kernel) bool { return k.Go.Name != "" }) {
			t.Errorf("no kernel of %s stands beside the Go that it replaces", rung.Name)
		}
	}
}

func TestAnAddedLineIsGreenOnATerminal(t *testing.T) {
	if text := lessonOf(t, "bitmask").Diff(Screen{Width: 80, Colour: true}); !strings.Contains(text, "\x1b[32m+     for free :=") {
		t.Errorf("no added line is green:\n%s", text)
	}
}

// mine parses a user's folder.
func mine(t *testing.T, parent string, texts map[string]string) *folder {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	f, err := parseFolder("variants/mine", files)
	if err != nil {
		t.Fatal(err)
	}
	f.parent, err = readRung(parent)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func chosenLesson(t *testing.T, f *folder) *Lesson {
	t.Helper()
	if err := f.choose(); err != nil {
		t.Fatal(err)
	}
	return newLesson(f)
}

const userCode = `package mine

var Rung = backtrack.Rung{Complete: complete}

func complete(n int) int { return new(pruner[int]).cut(n) + len("}\nfunc unused() {") }

func unused() {}

type pruner[T any] struct{}

func (p *pruner[T]) cut(n int) int {
	switch n {
	case 1:
		return one
	}
	return 0
}

const zero, one = 0, 1
`

func TestAUsersFolderNeedsNoNotesOrDirectives(t *testing.T) {
	var read []*Lesson
	for _, text := range []string{userCode, "\uFEFF" + strings.ReplaceAll(userCode, "\n", "\r\n")} {
		read = append(read, chosenLesson(t, mine(t, "bitmask", map[string]string{
			"doc.go":    "package mine\n\nconst (\n\tParent = \"bitmask\"\n\tIdea = \"Mine.\"\n)\n",
			"solver.go": text, "solver_test.go": "not Go", "_draft.go": "not Go", "tool.go": "//go:build ignore\n\nnot Go",
		})))
	}
	if diff := cmp.Diff([]string{"Rung", "complete", "unused", "pruner", "pruner.cut", "zero"}, names(read[0].Code)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(read[0], read[1]); diff != "" || read[0].NewAlgorithm {
		t.Errorf("as Windows saves it: %s", diff)
	}
}

func TestADirectiveAddsADriversCodeToAUsersOwn(t *testing.T) {
	doc := "// Package mine is mine.\n//\n//nqueens:show internal/solver/halfboard worker.count joiner.join\npackage mine\n"
	lesson := chosenLesson(t, mine(t, "bitmask", map[string]string{"doc.go": doc, "solver.go": "package mine\nfunc solve() {}\n"}))
	if diff := cmp.Diff([]string{"worker.count", "joiner.join", "solve"}, names(lesson.Code)); diff != "" {
		t.Error(diff)
	}
}

func TestACopyShowsItsParentsChoiceAndItsOwnEdits(t *testing.T) {
	texts := map[string]string{}
	for _, name := range []string{"solver.go", "sizes.go"} {
		text, err := os.ReadFile(filepath.Join(root, "variants/unrolled", name))
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = strings.Replace(string(text), "const all = 1<<9 - 1", "const all = 511", 1)
	}
	lesson := chosenLesson(t, mine(t, "unrolled", texts))
	if diff := cmp.Diff([]string{"complete", "search6", "search9"}, names(lesson.Code)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"search9"}, changed(lesson)); diff != "" {
		t.Error(diff)
	}
}

func TestABadDirectiveIsNamed(t *testing.T) {
	for directive, want := range map[string]string{
		"internal/solver/unit Plan.Missing": "Plan.Missing",
		"internal/solver/none Plan":         "internal/solver/none",
		"cmd/nqueens main":                  "not a folder below",
		"search":                            "needs a folder",
	} {
		doc := "// Package mine is mine.\n//\n//nqueens:show " + directive + "\npackage mine\n"
		err := mine(t, "bitmask", map[string]string{"doc.go": doc, "solver.go": userCode}).choose()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", directive, err, want)
		}
	}
}

func TestAssemblyFindsItsGoPastAVectorParent(t *testing.T) {
	assembly := "TEXT ·sieveOctetsMine(SB), $0\n\tRET\n\n// A table.\nDATA table<>+0(SB)/8, $1\n"
	kernels := chosenLesson(t, mine(t, "coloursimd", map[string]string{"kernels_amd64.s": assembly})).Kernels
	if len(kernels) != 1 || kernels[0].Go.Name != "sieveOctets" || !strings.HasSuffix(kernels[0].Assembly.Text, "RET") {
		t.Errorf("got %+v", kernels)
	}
}
