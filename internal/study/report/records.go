package report

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/results"
)

// A record is one benchmark of one file, for other programs. What is unknown is nil.
type record struct {
	File          string       `json:"file"`
	Kind          results.Kind `json:"kind"`
	Variant       string       `json:"variant"`
	N             int          `json:"n"`
	Samples       int          `json:"samples"`
	Median        float64      `json:"median_seconds"`
	Low           *float64     `json:"low_seconds"`
	High          *float64     `json:"high_seconds"`
	Parent        string       `json:"parent"`
	OverParent    *float64     `json:"over_parent"`
	P             *float64     `json:"p"`
	Significant   *bool        `json:"significant"`
	OverRecursive *float64     `json:"over_recursive"`
	Run           string       `json:"run,omitempty"` // only for a file that holds several
}

func (d *Document) records() (all []record) {
	for _, run := range d.runs {
		for _, l := range run.ladders {
			for _, c := range l.Contenders {
				r := run.record(results.Key{Kind: l.Kind, Name: c.Name, N: l.N})
				r.Parent = c.Parent
				// A stand-in for the parent or the textbook would change what these keys mean.
				if g := c.Gain; g != nil && c.Against == c.Parent {
					r.OverParent, r.P, r.Significant = &g.Ratio, &g.P, &g.Significant
				}
				if c.OverBase != nil && l.Base == catalogue.Textbook.Name {
					r.OverRecursive = &c.OverBase.Ratio
				}
				all = append(all, r)
			}
		}
		for _, key := range append(run.Keys(results.Spec), run.Keys(results.Control)...) {
			all = append(all, run.record(key))
		}
	}
	return all
}

func (run *run) record(key results.Key) record {
	t := run.timings[key]
	r := record{File: run.file, Run: withoutDirectories(run.Label), Kind: key.Kind, Variant: key.Name, N: key.N, Samples: t.Samples(), Median: t.Center}
	if t.HasInterval() {
		r.Low, r.High = &t.Lo, &t.Hi
	}
	return r
}

func (d *Document) json(context.Context) ([]byte, error) {
	text, err := json.MarshalIndent(struct {
		Machines   []string `json:"machines"`
		Warnings   []string `json:"warnings,omitempty"`
		Benchmarks []record `json:"benchmarks"`
	}{d.machines(), d.Warnings, d.records()}, "", "  ")
	return append(text, '\n'), err
}

func (d *Document) csv(context.Context) ([]byte, error) {
	header := strings.Fields("file kind variant n samples median_seconds low_seconds high_seconds parent over_parent p significant over_recursive")
	records := d.records()
	if slices.ContainsFunc(records, func(r record) bool { return r.Run != "" }) {
		header = append(header, "run")
	}
	rows := [][]string{header}
	for _, r := range records {
		row := []string{
			textCell(r.File), string(r.Kind), textCell(r.Variant), cell(&r.N), cell(&r.Samples), cell(&r.Median), cell(r.Low), cell(r.High),
			textCell(r.Parent), cell(r.OverParent), cell(r.P), cell(r.Significant), cell(r.OverRecursive), textCell(r.Run),
		}
		rows = append(rows, row[:len(header)])
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}

func cell[T int | float64 | bool](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

// textCell keeps a spreadsheet from taking a name for a formula.
func textCell(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
