// Package source finds a rung's notes and the code that carries its idea, in
// the text that the binary embeds. It returns plain data, for nqueens show and
// for the report.
//
// The notes are the package comment in the rung's doc.go. Directives at the end
// of that comment choose the code. Each has a folder, which is the rung's own or
// one below internal/solver, and then the functions, methods, types, variables
// or assembly functions to show, in the order in which to read them:
//
//	//nqueens:show internal/solver/halfboard worker.count joiner.join
//	//nqueens:show variants/meet pair
//
// If no directive names the rung's own folder, all of its code is shown, except
// what its parent has word for word and leaves out. So a new rung needs no
// directive, and a copy of a long rung shows the same code and its own edits.
package source

import (
	"errors"
	"fmt"
	"go/doc"
	"go/doc/comment"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// A Lesson is what there is to read about one rung.
type Lesson struct {
	Rung *catalogue.Rung
	// Notes is the package comment. A comment.Printer turns it into text or HTML.
	Notes *comment.Doc
	// Code is the Go that carries the idea, the driver's and the rung's own.
	Code []Excerpt
	// Changes is the difference from the parent. It is empty for a rung that
	// has no parent, and for a new algorithm.
	Changes []Change
	// NewAlgorithm says that the rung has another driver than its parent. Their
	// code is unrelated, so Code stands in for a difference.
	NewAlgorithm bool
	// Kernels has the assembly functions that carry the idea, and Omitted has the rung's others.
	Kernels, Omitted []Kernel
}

// An Excerpt is one declaration with its comment, or one assembly function.
type Excerpt struct {
	Name string // such as "search" or "joiner.join"
	File string // from the root of the checkout, with slashes
	Line int    // of the first line of Text
	Text string // without a newline at the end
}

func (e Excerpt) isAssembly() bool { return strings.HasSuffix(e.File, ".s") }

// A Kernel is an assembly function and the Go that it replaces.
type Kernel struct {
	Assembly Excerpt
	Go       Excerpt // the zero value if it replaces none
}

// Read returns the lesson of a rung.
func Read(rung *catalogue.Rung) (*Lesson, error) {
	own, err := readRung(rung.Name)
	if err != nil {
		return nil, err
	}
	lesson := newLesson(own)
	lesson.Rung = rung
	return lesson, nil
}

// readRung reads the folders of a rung and of its ancestors, and chooses their code.
func readRung(name string) (*folder, error) {
	rung, err := catalogue.Lookup(name)
	if err != nil {
		return nil, err
	}
	own, err := readFolder(rungsRoot + name)
	if err != nil {
		return nil, err
	}
	if rung.Parent != "" {
		own.parent, err = readRung(rung.Parent)
		if err != nil {
			return nil, err
		}
	}
	if err := own.choose(); err != nil {
		return nil, fmt.Errorf("%s: //nqueens:show: %w", own.path, err)
	}
	return own, nil
}

func newLesson(own *folder) *Lesson {
	lesson := &Lesson{Notes: new(doc.Package).Parser().Parse(own.comment.Text())}
	lesson.Code = slices.DeleteFunc(slices.Clone(own.chosen), Excerpt.isAssembly)
	for _, e := range own.code {
		if !e.isAssembly() {
			continue
		}
		kernel := Kernel{Assembly: e, Go: own.replacedBy(e.Name)}
		if slices.Contains(own.chosen, e) {
			lesson.Kernels = append(lesson.Kernels, kernel)
		} else {
			lesson.Omitted = append(lesson.Omitted, kernel)
		}
	}
	if own.parent != nil {
		lesson.NewAlgorithm = own.driver != own.parent.driver
		if !lesson.NewAlgorithm {
			lesson.Changes = changes(own, lesson)
		}
	}
	return lesson
}

// choose finds the code that the rung shows. Its parent has chosen already.
func (f *folder) choose() error {
	namesItself := false
	for _, words := range f.directives() {
		if len(words) < 2 {
			return errors.New("it needs a folder, and the names of code in it")
		}
		from, err := readFolder(words[0])
		if err != nil {
			return err
		}
		namesItself = namesItself || from.path == f.path
		for _, name := range words[1:] {
			e := named(from.code, name)
			if e.Name == "" {
				return fmt.Errorf("%s does not declare %s", from.path, name)
			}
			f.chosen = append(f.chosen, e)
		}
	}
	if namesItself {
		return nil
	}
	for _, e := range f.code {
		if f.parent == nil || !f.parent.leavesOut(e) {
			f.chosen = append(f.chosen, e)
		}
	}
	return nil
}

// leavesOut reports whether the rung has the same code as an excerpt, and does not show it.
func (f *folder) leavesOut(e Excerpt) bool {
	same := named(f.code, e.Name)
	return same.Text == e.Text && !slices.Contains(f.chosen, same)
}

// replacedBy returns the Go that an assembly function of the rung replaces: the
// code with the longest name that the function's own name starts with, in the
// nearest ancestor that has no assembly. So stepAVX2 replaces step.
func (f *folder) replacedBy(function string) (best Excerpt) {
	plain := f.parent
	for plain != nil && slices.ContainsFunc(plain.code, Excerpt.isAssembly) {
		plain = plain.parent
	}
	if plain == nil {
		return best
	}
	for _, e := range plain.code {
		if strings.HasPrefix(function, e.Name) && len(e.Name) > len(best.Name) {
			best = e
		}
	}
	return best
}

// named returns the excerpt with the given name, or the zero value.
func named(code []Excerpt, name string) Excerpt {
	for _, e := range code {
		if e.Name == name {
			return e
		}
	}
	return Excerpt{}
}
