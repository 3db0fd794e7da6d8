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

type point struct {
	n       int
	seconds float64
	X, Y    float64
}

// The plot's edges in a panel, whose viewBox is 200 wide.
const panelLeft, panelRight, panelTop, panelBottom = 56.0, 190.0, 8.0, 128.0

// growthCharts returns a chart for each kind of ladder that has two sizes or more.
// It keeps to one run, because times from two would give the machine's drift as growth.
func (r *run) growthCharts() (charts []growthChart) {
	for _, kind := range []results.Kind{results.Count, results.Process} {
		ladders := slices.DeleteFunc(slices.Clone(r.ladders), func(l *ladder) bool { return l.Kind != kind })
		if len(ladders) > 1 {
			charts = append(charts, newGrowthChart(ladders))
		}
	}
	return charts
}

func newGrowthChart(all []*ladder) growthChart {
	c := growthChart{Title: all[0].run.name}
	if all[0].Kind == results.Process {
		c.Title = joined(" in ", "Whole processes", c.Title)
	}
	firstN, lastN := all[0].N, all[len(all)-1].N
	var names []string
	var seconds []float64
	points := map[string][]point{}
	for i, l := range all {
		x := math.Round(panelLeft + (panelRight-panelLeft)*float64(l.N-firstN)/float64(lastN-firstN))
		if i%(len(all)/7+1) == 0 {
			c.XTicks = append(c.XTicks, tick{x, fmt.Sprint(l.N)})
		}
		for _, solver := range l.Contenders {
			if points[solver.Name] == nil {
				names = append(names, solver.Name)
			}
			points[solver.Name] = append(points[solver.Name], point{n: l.N, seconds: solver.Timing.Center, X: x})
			seconds = append(seconds, solver.Timing.Center)
		}
	}
	scale := newLogScale(seconds, panelBottom, panelTop)
	c.YTicks = scale.ticks(4)
	for _, name := range names {
		for i, p := range points[name] {
			points[name][i].Y = scale.at(p.seconds)
		}
		c.Lines = append(c.Lines, growthLine{name, growthText(points[name]), points[name]})
	}
	return c
}

// growthText gives a line's growth between its two largest sizes.
func growthText(line []point) string {
	if len(line) == 1 {
		return "one size only"
	}
	from, to := line[len(line)-2], line[len(line)-1]
	growth := math.Pow(to.seconds/from.seconds, 1/float64(to.n-from.n))
	return fmt.Sprintf("%.1fx per size, %d to %d", growth, from.n, to.n)
}
