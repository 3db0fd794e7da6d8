package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A logScale maps seconds onto a stretch of an axis, between whole powers of ten.
type logScale struct {
	lowPower, highPower int
	from, to            float64
}

func newLogScale(seconds []float64, from, to float64) logScale {
	low := int(math.Floor(math.Log10(slices.Min(seconds))))
	return logScale{low, max(int(math.Ceil(math.Log10(slices.Max(seconds)))), low+1), from, to}
}

func (s logScale) at(seconds float64) float64 {
	share := (math.Log10(seconds) - float64(s.lowPower)) / float64(s.highPower-s.lowPower)
	return math.Round(100*(s.from+share*(s.to-s.from))) / 100
}

type tick struct {
	At    float64
	Label string
}

// ticks marks every power of ten, and labels at most the given number of them.
func (s logScale) ticks(labels int) (all []tick) {
	every := (s.highPower-s.lowPower)/labels + 1
	for power := s.lowPower; power <= s.highPower; power++ {
		t := tick{At: s.at(math.Pow10(power))}
		if (power-s.lowPower)%every == 0 {
			unit := min(max((power+12)/3, 1), 4)
			t.Label = fmt.Sprintf("%g%ss", math.Pow10(power+12-3*unit), []string{1: "n", 2: "µ", 3: "m", 4: ""}[unit])
		}
		all = append(all, t)
	}
	return all
}

// A ladderChart has a dot and an interval for each contender. Bars would mislead on
// a scale that has no zero. Its x is in percent, so text keeps its size on a phone.
type ladderChart struct {
	Title, Caption string
	Height, AxisY  int
	From, To       float64 // the ends of the axis
	LabelsAbove    bool    // and not on the left, where they would not fit
	ValuesBelow    bool    // the marks, because beside one a value could be taken for the ring's
	Ticks          []tick
	Rows           []chartRow
	// Only a chart in a file of its own has a footer: the lines of its caption and its machine.
	Footer []string
}

// FooterY is the place of a footer's line. The line after the last is the file's lower edge.
func (c ladderChart) FooterY(line int) int {
	const titleHeight, lineHeight = 50, 18
	return titleHeight + c.Height + (line+1)*lineHeight
}

type chartRow struct {
	contender
	Label, Value string
	Rung         string // whose card it links to, if any
	Y            int
	X, Low, High float64
	Before       float64 // 0 if there is none
}

// The most letters that fit on a phone: to the left of a row, and above it.
const maxLabelBeside, maxLabelAbove = 11, 42

func (l *ladder) chart() ladderChart {
	c := ladderChart{Title: "Time to count " + l.title(), Caption: l.caption(), From: 27, To: 94}
	rowHeight := 30
	if slices.ContainsFunc(l.Contenders, func(solver contender) bool { return utf8.RuneCountInString(solver.Name) > maxLabelBeside }) {
		c.LabelsAbove, c.From, rowHeight = true, 6, 46
	}
	below := 15
	if l.before != nil {
		c.ValuesBelow, rowHeight, below = true, rowHeight+14, below+14
	}
	var marked []float64
	for _, solver := range l.Contenders {
		low, high := solver.Timing.Bounds()
		marked = append(marked, low, high, cmp.Or(l.timingBefore(solver.Name), solver.Timing).Center)
	}
	scale := newLogScale(marked, c.From, c.To)
	c.Ticks = scale.ticks(5)
	for _, solver := range l.Contenders {
		c.AxisY += rowHeight
		row := l.chartRow(solver, scale)
		row.Y = c.AxisY - below
		c.Rows = append(c.Rows, row)
	}
	c.Height = c.AxisY + 24
	return c
}

// timingBefore returns the first file's timing of the named contender, or nil.
func (l *ladder) timingBefore(name string) *results.Timing {
	if l.before == nil {
		return nil
	}
	return l.before.timings[l.key(name)]
}

func (l *ladder) chartRow(solver contender, scale logScale) chartRow {
	low, high := solver.Timing.Bounds()
	row := chartRow{
		contender: solver, Label: solver.Name, Value: spell.Duration(solver.Timing.Center),
		X: scale.at(solver.Timing.Center), Low: scale.at(low), High: scale.at(high),
	}
	if !solver.Outside {
		row.Rung = plainName(solver.Name)
	}
	if letters := []rune(solver.Name); len(letters) > maxLabelAbove {
		row.Label = string(letters[:maxLabelAbove-1]) + "…"
	}
	if before := l.timingBefore(solver.Name); before != nil {
		row.Before = scale.at(before.Center)
	}
	return row
}

func (l *ladder) caption() string {
	caption := "Log scale: left is faster. Marks are medians and whiskers 95% intervals."
	if l.Contenders[len(l.Contenders)-1].Outside {
		caption += " A square is " + strings.ToLower(l.outsider()) + "."
	}
	if l.before != nil {
		caption += " Rings are the times in " + l.before.name + "."
	}
	return caption
}

func (d *Document) svg(context.Context) ([]byte, error) {
	if d.featured == nil {
		return nil, errors.New("the results hold no ladder to chart, only an ablation: write .html, .md, .csv or .json")
	}
	const lettersInLine = 110
	chart := d.featured.chart()
	for _, text := range append([]string{chart.Caption}, d.machines()...) {
		chart.Footer = append(chart.Footer, wrap(text, lettersInLine)...)
	}
	return execute("chart.svg", chart)
}

// wrap breaks text into lines at its spaces, which SVG does not do.
func wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
