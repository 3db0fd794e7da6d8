// Package source finds a rung's notes and the code that carries its idea, in
// the text that the binary embeds. It returns plain data, for nqueens show and
// for the report.
//
// The notes are the package comment in the rung's doc.go.
//
// The rung's own code is every declaration in its folder that its variable Rung
// leads to. Where a switch on n has a case for each board size, only the case
// for [Size] is followed. So a new rung needs nothing more to be shown.
//
// If the idea lives in a driver, doc.go names that code in directives at the
// end of the package comment. Each has a folder below internal/solver, and then
// functions, methods, types or variables, in the order in which to read them:
//
//	//nqueens:show internal/solver/halfboard worker.count joiner.join
//
// An assembly function replaces a Go function of an earlier rung, or of that
// rung's driver: the one with the longest name that its own name starts with.
// So stepAVX2 replaces step.
//
// Another directive names the rung's kernel that carries its idea. If that is Go,
// the rung's code is read before the driver's. If it is assembly, [Lesson.Abridge] drops the other kernels.
//
//	//nqueens:kernel pairAVX2
package source

import (
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
)

// Size is the board size that is shown where a rung has code for each size.
const Size = 6

// A Lesson is what there is to read about one rung.
type Lesson struct {
	Rung *catalogue.Rung
	// Summary is the first paragraph of the rung's notes, and Notes is the
	// rest. A comment.Printer turns them into text or HTML.
	Summary string
	Notes   *comment.Doc
	// Code is the Go that carries the idea, the driver's and the rung's own.
	Code []Excerpt
	// OneSize says that the code for sizes other than Size is left out.
	OneSize bool
	// Changes is the difference from the parent. It is empty for a rung that
	// has no parent, and for a new algorithm.
	Changes []Change
	// NewAlgorithm says that the rung has another driver than its parent. Their
	// code is unrelated, so Code stands in for a difference.
	NewAlgorithm bool
	// Kernels has the rung's assembly functions, for this machine if it has any for it.
	Kernels []Kernel

	mainKernel string   // the one that the notes name, or ""
	dropped    []string // the names of the kernels that Abridge has left out
}

// Abridge drops all assembly but the kernel that carries the idea, if the notes name one.
func (l *Lesson) Abridge() {
	main := slices.IndexFunc(l.Kernels, func(k Kernel) bool { return k.Assembly.Name == l.mainKernel })
	if main < 0 {
		return
	}
	for i, kernel := range l.Kernels {
		if i != main {
			l.dropped = append(l.dropped, kernel.Assembly.Name)
		}
	}
	l.Kernels = l.Kernels[main : main+1]
}

// An Excerpt is one declaration with its comment, or one assembly function.
type Excerpt struct {
	Name string // such as "search" or "joiner.join"
	File string // from the root of the checkout, with slashes
	Line int    // of the first line of Text
	Text string // without a newline at the end
}

// A Kernel is an assembly function and the Go that it replaces.
type Kernel struct {
	Assembly Excerpt
	Go       Excerpt // the zero value if it replaces none
}

// Read returns the lesson of a rung.
func Read(rung *catalogue.Rung) (*Lesson, error) {
	var lineage []*folder // the rung's folder, its parent's, and so on
	for name := rung.Name; name != ""; {
		ancestor, err := catalogue.Lookup(name)
		if err != nil {
			return nil, err
		}
		f, err := readFolder(rungsRoot + name)
		if err != nil {
			return nil, err
		}
		lineage = append(lineage, f)
		name = ancestor.Parent
	}
	lesson, err := newLesson(lineage[0], lineage[1:])
	if err != nil {
		return nil, fmt.Errorf("%s%s: %w", rungsRoot, rung.Name, err)
	}
	lesson.Rung = rung
	return lesson, nil
}

// newLesson reads a rung's folder. The first of the ancestors is its parent's.
func newLesson(own *folder, ancestors []*folder) (*Lesson, error) {
	lesson := &Lesson{}
	lesson.Summary, lesson.Notes = own.notes()
	driverCode, err := own.driverCode()
	if err != nil {
		return nil, err
	}
	lesson.Kernels, err = own.kernels(ancestors)
	if err != nil {
		return nil, err
	}

	code := own.goCode()
	var parentCode []Excerpt
	if len(ancestors) > 0 {
		parentCode = ancestors[0].goCode()
		lesson.NewAlgorithm = own.driver() != ancestors[0].driver()
	}
	if len(ancestors) > 0 && !lesson.NewAlgorithm {
		lesson.Changes = changes(parentCode, slices.Concat(code, driverCode), lesson.Kernels)
	}
	// Every rung has these two, so they are worth reading only where they differ from the parent's.
	code = slices.DeleteFunc(code, func(e Excerpt) bool {
		isCommon := e.Name == rungVariable || e.Name == "maxN"
		return isCommon && (len(ancestors) == 0 || e.Text == named(parentCode, e.Name).Text)
	})
	lesson.Code = slices.Concat(driverCode, code)
	for _, words := range own.directives("kernel") {
		lesson.mainKernel = strings.Join(words, " ")
		if named(slices.Concat(code, own.assembly), lesson.mainKernel).Name == "" {
			return nil, fmt.Errorf("//nqueens:kernel names %q, which the rung does not have", lesson.mainKernel)
		}
		lesson.Code = slices.Concat(code, driverCode)
	}
	lesson.OneSize = slices.ContainsFunc(own.reached(), func(d *declaration) bool { return len(d.otherSizes) > 0 })
	return lesson, nil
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
