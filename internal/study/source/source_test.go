package source

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
)

func lessonOf(t *testing.T, name string) *Lesson {
	t.Helper()
	rung, err := catalogue.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	lesson, err := Read(rung)
	if err != nil {
		t.Fatal(err)
	}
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
		if len(lesson.Code) == 0 || strings.Contains(text, "\nfunc Count(") || strings.Contains(text, "nqueens:show") || strings.Contains(text, "\x1b") {
			t.Errorf("%s:\n%s", rung.Name, text)
		}
		if rung.Needs != nil && !slices.ContainsFunc(lesson.Kernels, func(k Kernel) bool { return k.Go.Name != "" }) {
			t.Errorf("no kernel of %s stands beside the Go that it replaces", rung.Name)
		}
	}
}

func TestTheDifferenceIsTheIdea(t *testing.T) {
	for name, want := range map[string][]string{
		"iterative": {"frame", "search"},
		"unrolled":  {"maxN", "complete", "search6", "searchSize", "search"},
		"mirror":    {"Rung", "mirrorWeight"},
		"meet":      nil,
	} {
		if diff := cmp.Diff(want, changed(lessonOf(t, name))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if meet := lessonOf(t, "meet"); !meet.NewAlgorithm || !strings.HasPrefix(meet.Code[0].File, driversRoot) {
		t.Errorf("meet starts with %s", meet.Code[0].place())
	}
	if text := lessonOf(t, "bitmask").Diff(Screen{Width: 80, Colour: true}); !strings.Contains(text, "\x1b[32m+     for free :=") {
		t.Errorf("no added line is green:\n%s", text)
	}
}

func TestAKernelStandsBesideItsGo(t *testing.T) {
	lesson := lessonOf(t, "simd")
	kernel := lesson.Kernels[0]
	if kernel.Go.Name != "step" || !strings.HasPrefix(kernel.Assembly.Text, "TEXT ·stepAVX2") || !strings.HasSuffix(kernel.Assembly.Text, "RET") {
		t.Errorf("got %+v", kernel)
	}
	_, columns, _ := strings.Cut(lesson.Diff(Screen{Width: 80}), "stepAVX2 replaces step\n")
	for line := range strings.Lines(columns) {
		if utf8.RuneCountInString(line) > 80+len("\n") || !strings.Contains(line, " |") {
			t.Errorf("%q does not fit two columns", line)
		}
	}
	sameRow := regexp.MustCompile(`(?m)^ +// Keep the child.*\| +// Keep the child`)
	if !sameRow.MatchString(columns) || !strings.Contains(columns, "Free(") {
		t.Errorf("the steps do not line up, or an offset has no name:\n%s", columns)
	}
}

func TestASteepStepFitsAFewScreens(t *testing.T) {
	for _, name := range []string{"colourslice", "simd", "meetsimd", "coloursimd", "colour512"} {
		lesson := lessonOf(t, name)
		all := len(lesson.Kernels)
		lesson.Abridge()
		text := lesson.Diff(Screen{Width: 80})
		if lines := strings.Count(text, "\n"); lines >= 300 {
			t.Errorf("%s takes %d lines", name, lines)
		}
		if all > 0 && (len(lesson.Kernels) != 1 || lesson.Kernels[0].Go.Name == "") || (all > 1) != strings.Contains(text, "--all") {
			t.Errorf("%s does not show one kernel beside its twin, and point to the rest:\n%s", name, text)
		}
	}
	if first := lessonOf(t, "branchless").Code[0].Name; first == "Boards" || first == "search.finish" {
		t.Errorf("branchless starts with its driver's %s", first)
	}
}

// mine parses a user's folder.
func mine(t *testing.T, texts map[string]string) *folder {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	f, err := parseFolder("variants/mine", files)
	if err != nil {
		t.Fatal(err)
	}
	return f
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
	var lessons []*Lesson
	for _, text := range []string{userCode, "\uFEFF" + strings.ReplaceAll(userCode, "\n", "\r\n")} {
		lesson, err := newLesson(mine(t, map[string]string{
			"solver.go": text, "solver_test.go": "not Go", "_draft.go": "not Go", "tool.go": "//go:build ignore\n\nnot Go",
		}), nil)
		if err != nil {
			t.Fatal(err)
		}
		lessons = append(lessons, lesson)
	}
	if diff := cmp.Diff([]string{"complete", "pruner", "pruner.cut", "zero"}, names(lessons[0].Code)); diff != "" || lessons[0].OneSize {
		t.Error(diff)
	}
	if diff := cmp.Diff(lessons[0].Code, lessons[1].Code); diff != "" {
		t.Errorf("as Windows saves it: %s", diff)
	}
}

func TestABadDirectiveIsNamed(t *testing.T) {
	for directive, want := range map[string]string{
		"show internal/solver/unit Plan.Missing": "Plan.Missing",
		"show internal/solver/none Plan":         "internal/solver/none",
		"show cmd/nqueens main":                  "not a folder below",
		"kernel unused":                          "unused",
		"show search":                            "needs a folder",
	} {
		doc := "// Package mine is mine.\n//\n//nqueens:" + directive + "\npackage mine\n"
		_, err := newLesson(mine(t, map[string]string{"doc.go": doc, "solver.go": userCode}), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", directive, err, want)
		}
	}
}

func TestAssemblyFindsItsGoPastAVectorParent(t *testing.T) {
	vector := map[string]string{"kernels_amd64.s": "TEXT ·tally3Vector(SB), $0\n\tRET\n\n// A table.\nDATA table<>+0(SB)/8, $1\n"}
	plain := mine(t, map[string]string{"solver.go": "package mine\nfunc tally() {}\nfunc tally3() {}\nfunc tally32() {}\n"})
	kernels, err := mine(t, vector).kernels([]*folder{mine(t, vector), plain})
	if err != nil || len(kernels) != 1 || kernels[0].Go.Name != "tally3" || !strings.HasSuffix(kernels[0].Assembly.Text, "RET") {
		t.Errorf("got %+v, %v", kernels, err)
	}
}
