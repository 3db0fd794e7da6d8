package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/results"
)

// A growthChart is time against N: a small panel for each contender, with the others behind it.
type growthChart struct {
	Title          string
	XTicks, YTicks []tick
	Lines          []growthLine
}

type growthLine struct {
	Name, Growth string
	Points       []point
}

type point struct{ X, Y float64 }

// The plot's edges in a panel, whose viewBox is 200 wide.
const panelLeft, panelRight, panelTop, panelBottom = 56.0, 190.0, 8.0, 128.0

// growthCharts returns a chart for each run and kind of ladder that has two sizes or more.
// Times from two runs would give the machine's drift as growth.
func (d *Document) growthCharts() (charts []growthChart) {
	for _, r := range d.runs {
		for _, kind := range []results.Kind{results.Count, results.Process} {
			if all := r.laddersOf(kind); len(all) > 1 {
				charts = append(charts, newGrowthChart(all))
			}
		}
	}
	return charts
}

func newGrowthChart(all []ladder) growthChart {
	c := growthChart{Title: all[0].Run}
	if all[0].Kind == results.Process {
		c.Title = joined(" in ", "Whole processes", c.Title)
	}
	firstN, lastN := all[0].N, all[len(all)-1].N
	x := func(n int) float64 {
		return math.Round(panelLeft + (panelRight-panelLeft)*float64(n-firstN)/float64(lastN-firstN))
	}
	var names []string
	var seconds []float64
	sizes, times := map[string][]int{}, map[string][]float64{}
	for i, l := range all {
		if i%(len(all)/7+1) == 0 {
			c.XTicks = append(c.XTicks, tick{x(l.N), fmt.Sprint(l.N)})
		}
		for _, s := range l.Steps {
			if sizes[s.Name] == nil {
				names = append(names, s.Name)
			}
			sizes[s.Name], times[s.Name] = append(sizes[s.Name], l.N), append(times[s.Name], s.Timing.Center)
			seconds = append(seconds, s.Timing.Center)
		}
	}
	scale := newLogScale(seconds, panelBottom, panelTop)
	c.YTicks = scale.ticks(4)
	shared := sharedSizes(all, sizes)
	for _, name := range names {
		line, ns, ts := growthLine{Name: name}, sizes[name], times[name]
		line.Growth = growthText(ns, ts, shared)
		for i, n := range ns {
			line.Points = append(line.Points, point{x(n), scale.at(ts[i])})
		}
		c.Lines = append(c.Lines, line)
	}
	return c
}

// sharedSizes returns the sizes that every line has. A single point is no line.
func sharedSizes(all []ladder, sizesOf map[string][]int) (shared []int) {
	for _, l := range all {
		shared = append(shared, l.N)
	}
	for _, sizes := range sizesOf {
		if len(sizes) > 1 {
			shared = slices.DeleteFunc(shared, func(n int) bool { return !slices.Contains(sizes, n) })
		}
	}
	return shared
}

// growthText gives a line's growth between the two largest shared sizes, so that
// the captions can be compared, and then on to the line's own largest size.
func growthText(sizes []int, times []float64, shared []int) string {
	last := len(sizes) - 1
	between := func(from, to int) string {
		growth := math.Pow(times[to]/times[from], 1/float64(sizes[to]-sizes[from]))
		return fmt.Sprintf("%.1fx per size, %d to %d", growth, sizes[from], sizes[to])
	}
	switch {
	case last == 0:
		return "one size only"
	case len(shared) < 2:
		return between(last-1, last) + ", a range of its own"
	}
	from, to := slices.Index(sizes, shared[len(shared)-2]), slices.Index(sizes, shared[len(shared)-1])
	if to == last {
		return between(from, to)
	}
	return between(from, to) + "; then " + between(to, last)
}
