package exercise

import (
	"bytes"
	"fmt"
	"go/format"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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
			expectError(t, e.Name, e.checkSource(e.files(solved)), "")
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
	slow, fast := speed(1, 0.9, 1.1), speed(3, 2.5, 3.5)
	for _, c := range []struct {
		speed, handedOut paired.Interval
		warnings         []paired.Warning
		want             string
	}{
		{fast, slow, nil, ""},
		{speed(3, 1.9, 4), slow, nil, "too noisy"},
		{speed(1.9, 1.5, 2.1), slow, nil, "too noisy"},
		{speed(3, math.NaN(), math.NaN()), slow, nil, "too noisy"},
		{fast, speed(1.9, 1, 2.6), nil, "too noisy"},
		{fast, fast, nil, "handed out reached the target too"},
		{fast, slow, []paired.Warning{{Kind: paired.Remembers, Text: "It was suspended."}}, "no pass"},
		{fast, slow, []paired.Warning{{Kind: paired.Remembers, Name: handedOutName}}, ""},
		{fast, slow, []paired.Warning{{Kind: paired.Suspended, Text: "It was stopped."}}, ""},
	} {
		expectError(t, fmt.Sprintf("%+v", c), e.checkSpeed(Grade{Interval: c.speed, HandedOut: &c.handedOut}, c.warnings), c.want)
	}
}

// expectError checks that err says what is wanted, or is nil if that is empty.
func expectError(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func named(t *testing.T, name string) Exercise {
	e, err := Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// started returns a checkout that has only the folders of some exercises.
func started(t *testing.T, names ...string) (root string) {
	root = t.TempDir()
	for _, name := range names {
		if err := os.MkdirAll(named(t, name).folder(root), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestHintsComeOneAtATime(t *testing.T) {
	e := All()[0]
	root := started(t, e.Name)
	for _, want := range e.notes("hint") {
		if got, err := e.Hint(root); err != nil || !strings.HasSuffix(got, want) || strings.Count(got, "Hint ") != 1 {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	if got, err := e.Hint(root); err != nil || !strings.Contains(got, "no more") {
		t.Errorf("after the last: %q, %v", got, err)
	}
}

func TestAPassIsListedAndNamesTheNextExercise(t *testing.T) {
	root := started(t, "hashing", "symmetry")
	e := named(t, "hashing")
	yours := strings.NewReplacer("\n", "\r\n", "3 * maxN", "4 * maxN").Replace(string(e.file(answerFile)))
	if err := os.WriteFile(filepath.Join(e.folder(root), studentFile), []byte("\uFEFF"+yours), 0o666); err != nil {
		t.Fatal(err)
	}
	g := Grade{Right: true, Passed: true, Interval: speed(2, 1.9, 2.1), HandedOut: new(speed(0.5, 0.45, 0.55)), Answer: new(speed(2.2, 2.1, 2.3))}
	if err := e.recordPass(root, g); err != nil {
		t.Fatal(err)
	}
	const want = `The counts are right. These are the speeds over recursive, with their 95% intervals:

  handed out  0.500x  (0.450x to 0.550x)
  your code    2.00x  (1.90x to 2.10x)
  the target   1.20x
  our answer   2.20x  (2.10x to 2.30x)

Passed. The lines marked - are yours, and those marked + are our answer's:

--- variants/hashing/exercise.go
+++ internal/study/exercise/_exercises/hashing/answer/exercise.go
@@ -1,7 +1,7 @@
 package hashing
` + " " + `
 // A set holds numbers from -maxN to below 2*maxN. Each has its flag at number+maxN.
-type set struct{ members [4 * maxN]bool }
+type set struct{ members [3 * maxN]bool }
` + " " + `
 func newSet() set { return set{} }
` + " " + `

A map can hold any key, and pays for that with a call, a hash and a comparison.
Small numbers are their own addresses: the test is one load, and it is inlined.
Where keys are not small numbers, it often pays to number them once.

The next exercise is symmetry:

    go run ./cmd/nqueens exercise grade symmetry
`
	if diff := cmp.Diff(want, e.Text(root, g)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for _, p := range ReadCourse(root) {
		if p.Passed != (p.Name == e.Name) {
			t.Errorf("%s: passed is %v", p.Name, p.Passed)
		}
	}
}

func TestOnlyGoldShowsTheAnswerAndTheBestGradeStays(t *testing.T) {
	e := named(t, "mystery")
	root := started(t, e.Name)
	for _, c := range []struct{ grade, says, best string }{
		{"bronze", "silver needs", "bronze"},
		{"gold", "+func square", "gold"},
		{"silver", "gold needs", "gold"},
	} {
		g := Grade{Medal: c.grade}
		if err := e.recordPass(root, g); err != nil {
			t.Fatal(err)
		}
		text := e.lesson(root, g)
		if !strings.Contains(text, c.says) || strings.Contains(text, "+++") != (c.grade == "gold") || e.progress(root).Medal != c.best {
			t.Errorf("%+v: the best is %q, and it says:\n%s", c, e.progress(root).Medal, text)
		}
	}
}

func speed(ratio, low, high float64) paired.Interval {
	return paired.Interval{Ratio: ratio, Low: low, High: high}
}
