package paired

import (
	"fmt"
	"slices"
	"strings"
)

// A Warning is a doubt about a comparison. Decisions rest on its Kind, and never on its words.
type Warning struct {
	Kind Kind
	Name string // of what it concerns, or "" for the whole comparison
	Text string // a sentence
}

// A Kind says what a Warning is about.
type Kind int

// The kinds of warning.
const (
	// Advice leaves every ratio standing.
	Advice Kind = iota
	// Suspended says that rounds were run again, because the process was stopped.
	Suspended
	// Remembers says that a contender's first call is far slower than a repeat, as with a memo.
	Remembers
	// Unjudged names something that has no ratio to rely on. It holds a gate open.
	Unjudged
	// Broken names something that failed, panicked or hung. It fails the command.
	Broken
)

func (w Warning) String() string {
	if w.Name == "" {
		return w.Text
	}
	return w.Name + ": " + w.Text
}

// Sentences spells the warnings. Those that differ only in their names become one sentence.
func Sentences(warnings []Warning) []string {
	return sentences(warnings, len(warnings))
}

// sentences is Sentences with a limit on the names in each.
func sentences(warnings []Warning, mostNames int) []string {
	var texts []string
	namesOf := map[string][]string{}
	for _, w := range warnings {
		if _, seen := namesOf[w.Text]; !seen {
			texts = append(texts, w.Text)
		}
		namesOf[w.Text] = append(namesOf[w.Text], w.Name)
	}
	all := []string{} // never null in JSON
	for _, text := range texts {
		all = append(all, Warning{Name: someOf(namesOf[text], mostNames), Text: text}.String())
	}
	return all
}

// namesIn returns the names in the warnings of one kind.
func namesIn(warnings []Warning, kind Kind) (names []string) {
	for _, w := range warnings {
		if w.Kind == kind {
			names = append(names, w.Name)
		}
	}
	return names
}

// someOf lists each name once, and only counts those past a limit.
func someOf(names []string, most int) string {
	var distinct []string
	for _, name := range names {
		if name != "" && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	if len(distinct) <= most {
		return strings.Join(distinct, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(distinct[:most], ", "), len(distinct)-most)
}
