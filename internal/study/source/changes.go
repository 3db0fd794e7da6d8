package source

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A Change is a declaration that a rung adds to its parent's code, alters or drops.
type Change struct {
	Name  string
	File  string // the parent's, if the declaration is dropped
	Lines []Line
}

// A Line is one line of a Change.
type Line struct {
	Edit Edit
	Text string
}

// An Edit says which of the two rungs has a line.
type Edit string

// The edits.
const (
	Kept    Edit = "kept"
	Removed Edit = "removed"
	Added   Edit = "added"
)

// changes sets the Go of a lesson against the parent's, a declaration at a time.
// What the rung drops comes last, unless it has kernels to take that code's place.
func changes(own *folder, lesson *Lesson) (all []Change) {
	parentCode := slices.Concat(own.parent.code, own.parent.chosen)
	for _, e := range lesson.Code {
		if before := named(parentCode, e.Name); before.Text != e.Text {
			all = append(all, Change{Name: e.Name, File: e.File, Lines: diffLines(before.Text, e.Text)})
		}
	}
	for _, e := range own.parent.chosen {
		isDropped := slices.Contains(own.parent.code, e) && named(own.code, e.Name).Name == ""
		if isDropped && !e.isAssembly() && len(lesson.Kernels) == 0 {
			all = append(all, Change{Name: e.Name, File: e.File, Lines: diffLines(e.Text, "")})
		}
	}
	return all
}

func diffLines(oldText, newText string) (diff []Line) {
	before, after := splitLines(oldText), splitLines(newText)
	add := func(edit Edit, lines []string) {
		for _, text := range lines {
			diff = append(diff, Line{Edit: edit, Text: text})
		}
	}
	next := 0
	for _, d := range lcs.DiffLines(before, after) {
		add(Kept, before[next:d.Start])
		add(Removed, before[d.Start:d.End])
		add(Added, after[d.ReplStart:d.ReplEnd])
		next = d.End
	}
	add(Kept, before[next:])
	return diff
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}
