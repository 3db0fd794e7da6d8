// Package report turns benchmark results into tables, charts and one HTML page.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/input"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A Document is one or more files of results, ready to be written in any format.
//
// No table or chart mixes runs, because only the samples of one run are
// comparable. The exception is the change from the first file to the last.
type Document struct {
	// Warnings are for the terminal, and go into every format that has room for them.
	Warnings []string

	runs     []*run
	changes  []summary
	featured *ladder // it leads the page and is the SVG; nil if there is only an ablation
}

// Load reads files of results. size chooses the ladder to feature, or is 0.
func Load(paths []string, size int) (*Document, error) {
	if len(paths) == 0 {
		return nil, errors.New("nothing to report on: give a file from nqueens bench --out or go test -bench, or - for standard input")
	}
	if at := slices.Index(paths, results.StandardInput); at >= 0 && slices.Contains(paths[at+1:], results.StandardInput) {
		return nil, errors.New("standard input can be read only once: give - once, and files for the rest")
	}
	d := &Document{}
	var files [][]*run
	for i, name := range fileNames(paths) {
		file, err := results.ReadFile(paths[i])
		if err != nil {
			return nil, err
		}
		files = append(files, d.add(name, file, len(paths) > 1))
	}
	if !slices.ContainsFunc(d.runs, func(r *run) bool { return len(r.keys) > 0 }) {
		return nil, fmt.Errorf("%s holds only noise controls: measure BenchmarkCount too", results.Name(paths[0]))
	}
	if len(files) > 1 {
		d.compare(files[0], files[len(files)-1])
	}
	return d, d.feature(size)
}

// fileNames names files for a page that may be published, and so without their paths.
// Files of one name get their folder's name too, and a number if that is not enough.
func fileNames(paths []string) (names []string) {
	sameName, uses := map[string]int{}, map[string]int{}
	for _, path := range paths {
		sameName[filepath.Base(path)]++
	}
	for _, path := range paths {
		name := filepath.Base(results.Name(path))
		if sameName[name] > 1 {
			name = strings.TrimPrefix(filepath.ToSlash(filepath.Join(filepath.Base(filepath.Dir(path)), name)), "/")
		}
		uses[name]++
		if uses[name] > 1 {
			name += fmt.Sprintf(" (%d)", uses[name])
		}
		names = append(names, input.Printable(name))
	}
	return names
}

// add takes in a file's runs, and returns them.
func (d *Document) add(fileName string, file *results.File, oneOfSeveral bool) (runs []*run) {
	d.warn(fileName, file.Warnings()...)
	for _, set := range file.Runs {
		name := withoutDirectories(set.Label)
		if oneOfSeveral {
			name = joined(", ", fileName, name)
		}
		r := newRun(set, name, "")
		r.file = fileName
		d.warn(cmp.Or(name, fileName), Warnings(set)...)
		runs = append(runs, r)
	}
	d.runs = append(d.runs, runs...)
	return runs
}

func (d *Document) warn(about string, warnings ...string) {
	for _, warning := range warnings {
		d.Warnings = append(d.Warnings, about+": "+warning)
	}
}

// compare sets each run of the last file against its like in the first.
func (d *Document) compare(first, last []*run) {
	for _, after := range last {
		for _, before := range first {
			if isLike := before.Label == after.Label || len(first) == 1 || len(last) == 1; !isLike {
				continue
			}
			c := newChange(before, after)
			if c == nil {
				continue
			}
			d.changes = append(d.changes, c.summary())
			c.markLadders()
			if a, b := before.CPU(), after.CPU(); a != b && a != "" && b != "" {
				d.Warnings = append(d.Warnings, before.name+" and "+after.name+" come from different CPUs, so before and after compares the machines too")
			}
		}
	}
	if d.changes == nil {
		d.Warnings = append(d.Warnings, first[0].file+" and "+last[0].file+" have no benchmark in common, so there is no before and after")
	}
}

// feature picks the ladder that leads: the last of those with the greatest merits.
func (d *Document) feature(size int) error {
	for _, r := range d.runs {
		for _, l := range r.ladders {
			if (size == 0 || l.N == size) && (d.featured == nil || slices.Compare(l.merits(), d.featured.merits()) >= 0) {
				d.featured = l
			}
		}
	}
	if size != 0 && d.featured == nil {
		return fmt.Errorf("no rung was measured at N=%d: leave out --size, or give one from the file", size)
	}
	return nil
}

// merits are compared in order: the most changes from the first file, the most contenders that it shares with that file,
// the most contenders, and the largest board.
func (l *ladder) merits() []int { return []int{l.moved, l.shared, len(l.Contenders), l.N} }

// headline says how far ahead the featured ladder's fastest contender is. It is "" if that is alone.
func (d *Document) headline() string {
	l := d.featured
	if l == nil || len(l.Contenders) == 1 {
		return ""
	}
	contenders := slices.SortedStableFunc(slices.Values(l.Contenders), bySpeed)
	best, base := contenders[0], l.Base
	if best.Name == base {
		base = contenders[1].Name
	}
	gain, doubt := best.Timing.Over(l.timing(base)), ""
	if !gain.Significant {
		doubt = ", which may be noise"
	}
	if base == catalogue.Textbook.Name {
		base = "the textbook solver, " + base
	}
	text := fmt.Sprintf("At %s, %s is %s as fast as %s%s.", l.title(), best.Name, spell.Times(gain.Ratio), base, doubt)
	// On a small board, set-up hides the lead of the upper rungs.
	largest := slices.MaxFunc(l.run.ladders, func(a, b *ladder) int { return cmp.Compare(a.N, b.N) })
	if top := slices.MinFunc(largest.Contenders, bySpeed); largest.N > l.N && top.Name != best.Name {
		text += fmt.Sprintf(" At %s, %s is the fastest.", largest.title(), top.Name)
	}
	return text
}

// machines describes where each run was measured, and what was built.
func (d *Document) machines() (lines []string) {
	for _, r := range d.runs {
		lines = append(lines, r.description())
	}
	return lines
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// A Format writes a document.
type Format func(*Document, context.Context) ([]byte, error)

// FormatOf returns the format that a file name's extension asks for.
func FormatOf(path string) (Format, error) {
	format := map[string]Format{
		".html": (*Document).html, ".htm": (*Document).html, ".svg": (*Document).svg,
		".md": (*Document).markdown, ".csv": (*Document).csv, ".json": (*Document).json,
	}[strings.ToLower(filepath.Ext(path))]
	if format == nil {
		return nil, fmt.Errorf("cannot tell a format from the name %s: end it in .html, .svg, .md, .csv or .json", input.Quote(path, 80))
	}
	return format, nil
}
