package exercise

import (
	"bytes"
	"go/format"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/study/scaffold"
)

// TestEveryExerciseIsComplete leaves it to a slow test of the command to compile and verify the code.
func TestEveryExerciseIsComplete(t *testing.T) {
	if entries, _ := folders.ReadDir("_exercises"); len(entries) != len(All()) {
		t.Errorf("%d folders for %d exercises", len(entries), len(All()))
	}
	for _, e := range All() {
		if err := scaffold.CheckName(e.Name); err != nil {
			t.Error(err)
		}
		if base, err := catalogue.Lookup(e.Base); err != nil || base.Needs != nil {
			t.Errorf("%s: its base must run on every CPU (%v)", e.Name, err)
		}
		if len(e.notes("hint")) < 2 || len(e.notes("why")) != 1 || !strings.Contains(e.notes("statement")[0], "go run ./cmd/nqueens") {
			t.Errorf("%s lacks hints, an explanation, or a command to see what is slow", e.Name)
		}
		for _, solved := range []bool{false, true} {
			for name, text := range e.files(solved) {
				if formatted, err := format.Source(text); err != nil || !bytes.Equal(formatted, text) {
					t.Errorf("%s: %s is not formatted (%v)", e.Name, name, err)
				}
			}
		}
	}
}

func TestOnlyAWholeIntervalPastTheTargetPasses(t *testing.T) {
	e := Exercise{Name: "trial", Target: 2}
	fast := Speed{3, 2.5, 3.5}
	for _, c := range []struct {
		speed       Speed
		warnings    []string
		keepsSearch bool
		want        string
	}{
		{fast, nil, true, ""},
		{Speed{3, 1.9, 4}, nil, true, "too noisy"},
		{Speed{1.9, 1.5, 2.1}, nil, true, "too noisy"},
		{Speed{3, math.NaN(), math.NaN()}, nil, true, "too noisy"},
		{Speed{1, 0.9, 1.1}, nil, true, "not fast enough"},
		{fast, []string{"It remembers."}, true, "It remembers."},
		{fast, paired.Sentences((&paired.Measurement{Dropped: 1}).Warnings()), true, ""},
		{fast, nil, false, "not as it was handed out"},
	} {
		if got := e.objection(c.speed, c.warnings, c.keepsSearch); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// started returns a checkout that has only the exercise's folder, with the given search.
func started(t *testing.T, e Exercise, search string) (root string) {
	root = t.TempDir()
	if err := os.MkdirAll(e.folder(root), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(e.folder(root), fixedFile), []byte(search), 0o666); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestAnEditorMayResaveTheSearchButNotChangeIt(t *testing.T) {
	e := All()[0]
	search := string(e.file(fixedFile))
	resaved := "\uFEFF" + strings.NewReplacer("\n", "\r\n", "\t", "    ").Replace(search)
	if !e.keepsSearch(started(t, e, resaved)) {
		t.Error("a BOM, CRLF and spaces count as a change")
	}
	if e.keepsSearch(started(t, e, strings.Replace(search, "maxN = 16", "maxN = 12", 1))) {
		t.Error("a change goes unnoticed")
	}
}

func TestHintsComeOneAtATime(t *testing.T) {
	e := All()[0]
	root := started(t, e, "")
	for _, want := range e.notes("hint") {
		if got, err := e.Hint(root); err != nil || !strings.HasSuffix(got, want) || strings.Count(got, "Hint ") != 1 {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if got, err := e.Hint(root); err != nil || !strings.Contains(got, "no more") {
		t.Errorf("after the last: %q, %v", got, err)
	}
}
