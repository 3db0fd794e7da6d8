package report

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/results"
)

// A run is the samples that one file has from one machine, build and GOMAXPROCS.
type run struct {
	*results.Set
	file    string        // the file's name, without its directories
	name    string        // tells it from the document's other runs; empty if there are none
	keys    []results.Key // of its benchmarks, but for the controls
	timings map[results.Key]*results.Timing
	ladders []*ladder // by kind, and then by size
}

// newRun arranges a set. base is as for [Text].
func newRun(set *results.Set, name, base string) *run {
	r := &run{Set: set, name: name, timings: set.Timings()}
	r.keys = slices.Concat(set.Keys(results.Count), set.Keys(results.Process), set.Keys(results.Spec))
	for _, kind := range []results.Kind{results.Count, results.Process} {
		names := map[int][]string{}
		for _, key := range set.Keys(kind) {
			names[key.N] = append(names[key.N], key.Name)
		}
		for _, n := range set.Sizes(kind) {
			r.ladders = append(r.ladders, newLadder(r, kind, n, names[n], base))
		}
	}
	return r
}

// description gives the machine, the build and the number of samples in one line.
func (r *run) description() string {
	var machine, build []string
	for _, fact := range r.Machine {
		machine = append(machine, fact.Value)
	}
	if machine == nil {
		machine = []string{"machine not recorded"}
	}
	for _, fact := range r.Build {
		value := withoutDirectories(fact.Value)
		if strings.Contains(value, " ") && strings.Contains(value, "=") {
			value = "(" + value + ")" // a list, such as the settings of one contender of nqueens compare
		}
		build = append(build, fact.Key+" "+value)
	}
	fewest, most := math.MaxInt, 0
	for _, t := range r.timings {
		fewest, most = min(fewest, t.Samples()), max(most, t.Samples())
	}
	samples := fmt.Sprintf("%d samples each", most)
	if fewest != most {
		samples = fmt.Sprintf("%d to %d samples each", fewest, most)
	} else if most == 1 {
		samples = "1 sample each"
	}
	return joined(": ", r.name, joined("; ", joined(", ", machine...), joined(", ", build...), samples))
}

// directories matches an absolute path, of Unix or Windows, up to its last name.
var directories = regexp.MustCompile(`(^|[ =])([A-Za-z]:)?[/\\]([^ ]*[/\\])?`)

// withoutDirectories cuts each absolute path in a text, such as a profile's, down to its file name.
func withoutDirectories(text string) string { return directories.ReplaceAllString(text, "$1") }

// Warnings returns what a reader must know before trusting a set's figures.
func Warnings(set *results.Set) []string {
	timings := set.Timings()
	few := 0
	for _, t := range timings {
		if !t.HasInterval() {
			few++
		}
	}
	if few == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d of %d benchmarks have too few samples for an interval: it needs 6, so measure with --count 10", few, len(timings))}
}
