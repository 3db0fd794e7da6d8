package source

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
)

const testdata = "internal/study/source/testdata/"

// These have a rung with no parent, a difference, driver code in a difference, and assembly beside its Go.
func TestWholeOutputs(t *testing.T) {
	screen := Screen{Width: 100}
	golden(t, testdata+"recursive.txt", lessonOf(t, "recursive").Text(screen))
	for _, name := range []string{"bitmask", "mirror", "simd"} {
		golden(t, testdata+name+"-diff.txt", lessonOf(t, name).Diff(screen))
	}
}

func ourLessons(t *testing.T) (ours []*Lesson) {
	for _, rung := range catalogue.All() {
		if !rung.Added {
			ours = append(ours, lessonOf(t, rung.Name))
		}
	}
	return ours
}

func TestWhatEachRungShows(t *testing.T) {
	var outline strings.Builder
	for _, lesson := range ourLessons(t) {
		fmt.Fprintf(&outline, "%s\n\tcode: %v\n", lesson.Rung.Name, names(lesson.Code))
		if lesson.NewAlgorithm {
			fmt.Fprintf(&outline, "\ta new algorithm\n")
		} else {
			fmt.Fprintf(&outline, "\tchanges: %v\n", changed(lesson))
		}
		for _, kernel := range lesson.Kernels {
			fmt.Fprintf(&outline, "\t%s replaces %s, and %d kernels are omitted\n", kernel.Assembly.Name, kernel.Go.Name, len(lesson.Omitted))
		}
		if lines := strings.Count(lesson.Text(Screen{Width: 80}), "\n"); lines > 220 {
			t.Errorf("%s takes %d lines, which is more than a few screens", lesson.Rung.Name, lines)
		}
	}
	golden(t, testdata+"outline.txt", outline.String())
}

// ourWords have a meaning of our own, which no reader can guess.
var ourWords = strings.Fields(`batch block bracelet bucket cell chunk drain group job key lane lattice lead nibble octet
	partner path plane probe quadrant rank recipe route sieve slide stem strip tail tally tied tile unit weight`)

func TestTheNotesExplainTheWordsOfTheCode(t *testing.T) {
	for _, lesson := range ourLessons(t) {
		notes := &printer{Screen: Screen{Width: 80}}
		notes.notes(lesson)
		code := lesson.Code
		for _, kernel := range lesson.Kernels {
			code = append(code, kernel.Go, kernel.Assembly)
		}
		for _, word := range ourWords {
			if strings.Contains(strings.ToLower(notes.String()), word) {
				continue
			}
			used := regexp.MustCompile(`\b` + word + `(e?s)?\b|` + strings.ToUpper(word[:1]) + word[1:])
			for _, e := range code {
				if strings.Contains(e.Text, word[1:]) && used.MatchString(e.Text) {
					t.Errorf("%s shows %s, which says %q, but its notes do not", lesson.Rung.Name, e.Name, word)
				}
			}
		}
	}
}
