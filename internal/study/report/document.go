package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Document is one or more files of results, ready to be written in any format.
//
// No table or chart mixes runs, because only the samples of one run are
// comparable. The exception is the change from the first file to the last.
type Document struct {
	// Warnings are for the terminal, and go into every format that has room for them.
	Warnings []string

	size    int // the one that the reader asked for, or 0
	runs    []*run
	changes []change
	// unrelated says that the first and the last of several files have no benchmark in common.
	unrelated bool
	// featured is the ladder that leads the page and is the SVG, and featuredRun its run.
	// Both are nil if there is only an ablation.
	featured    *ladder
	featuredRun *run
}

// A run is the samples that one file has from one machine, build and GOMAXPROCS.
type run struct {
	*results.Set
	file    string // the file's name, without its directories
	name    string // tells it from the document's other runs; empty if there are none
	timings map[results.Key]*results.Timing
	ladders []ladder
}

// Load reads files of results. size chooses the ladder to feature, or is 0.
func Load(paths []string, size int) (*Document, error) {
	if len(paths) == 0 {
		return nil, errors.New("nothing to report on: give a file from nqueens bench --out or go test -bench, or - for standard input")
	}
	if at := slices.Index(paths, results.StandardInput); at >= 0 && slices.Contains(paths[at+1:], results.StandardInput) {
		return nil, errors.New("standard input can be read only once: give - once, and files for the rest")
	}
	d := &Document{size: size}
	var files [][]*run
	for i, name := range fileNames(paths) {
		file, err := results.ReadFile(paths[i])
		if err != nil {
			return nil, err
		}
		files = append(files, d.add(name, file, len(paths) > 1))
	}
	if len(files) > 1 {
		d.compare(files[0], files[len(files)-1])
		d.unrelated = d.changes == nil
	}
	if d.tables() == nil {
		return nil, fmt.Errorf("%s holds only noise controls: measure BenchmarkCount too", results.Name(paths[0]))
	}
	return d, d.feature()
}

// add takes in a file's runs, and returns them.
func (d *Document) add(name string, file *results.File, oneOfSeveral bool) (runs []*run) {
	d.warn(name, file.Warnings)
	for _, set := range file.Runs {
		r := &run{Set: set, file: name, name: withoutDirectories(set.Label), timings: set.Timings()}
		if oneOfSeveral {
			r.name = joined(", ", name, r.name)
		}
		r.ladders = ladders(set, "")
		for i := range r.ladders {
			r.ladders[i].Run = r.name
		}
		d.warn(cmp.Or(r.name, name), Warnings(set))
		runs = append(runs, r)
	}
	d.runs = append(d.runs, runs...)
	return runs
}

func (d *Document) warn(about string, warnings []string) {
	for _, warning := range warnings {
		d.Warnings = append(d.Warnings, about+": "+warning)
	}
}

// compare sets each run of the last file against its like in the first.
func (d *Document) compare(first, last []*run) {
	for _, after := range last {
		for _, before := range first {
			isLike := before.Label == after.Label || len(first) == 1 || len(last) == 1
			if !isLike {
				continue
			}
			c, haveCommon := newChange(before, after)
			if !haveCommon {
				continue
			}
			d.changes = append(d.changes, c)
			after.remember(before)
			if a, b := before.Fact("cpu"), after.Fact("cpu"); a != b && a != "" && b != "" {
				d.Warnings = append(d.Warnings, before.name+" and "+after.name+" come from different CPUs, so before and after compares the machines too")
			}
		}
	}
}

// remember gives the run's charts the times of an earlier run.
func (r *run) remember(before *run) {
	for i, l := range r.ladders {
		if at := slices.IndexFunc(before.ladders, l.isLike); at >= 0 {
			r.ladders[i].Before = &before.ladders[at]
		}
	}
}

// feature picks the ladder that leads. Where several runs have the same ladder, only the last one's can be picked.
func (d *Document) feature() error {
	var seen []ladder
	for _, r := range slices.Backward(d.runs) {
		for i, l := range r.ladders {
			if d.size != 0 && l.N != d.size || slices.ContainsFunc(seen, l.isLike) {
				continue
			}
			seen = append(seen, l)
			if d.featured == nil || l.leads(*d.featured) {
				d.featured, d.featuredRun = &r.ladders[i], r
			}
		}
	}
	if d.size != 0 && d.featured == nil {
		return fmt.Errorf("no rung was measured at N=%d: leave out --size, or give one from the file", d.size)
	}
	return nil
}

// leads prefers the largest board that two files share. Else it prefers the fullest ladder, and of those the largest board.
func (l ladder) leads(other ladder) bool {
	switch {
	case l.Before != nil && other.Before != nil:
		return l.N > other.N
	case l.Before != nil || other.Before != nil:
		return l.Before != nil
	}
	return cmp.Or(cmp.Compare(len(l.Steps), len(other.Steps)), cmp.Compare(l.N, other.N)) > 0
}

func (d *Document) ladderTables() (all []table) {
	for _, r := range d.runs {
		for _, l := range r.ladders {
			t := l.table()
			if note := r.skipped(l); note != "" {
				t.Notes = append(t.Notes, note)
			}
			all = append(all, t)
		}
	}
	return all
}

func (d *Document) ablationTables() (all []table) {
	for _, r := range d.runs {
		for _, t := range ablationTables(r.Set) {
			t.Title = joined(", in ", t.Title, r.name)
			all = append(all, t)
		}
	}
	return all
}

func (d *Document) tables() []table { return slices.Concat(d.ladderTables(), d.ablationTables()) }

// machines describes where each run was measured, and what was built.
func (d *Document) machines() (lines []string) {
	for _, r := range d.runs {
		lines = append(lines, joined(": ", r.name, machineText(r.Set)))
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
