package results

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// This file finds the benchmarks among the lines of a log. Package benchfmt reads only
// clean files: it passes over a line that has a timestamp, or that a print has cut in two.

const (
	namePrefix = "Benchmark"
	timeUnit   = "ns/op"
	// A timing outside these nanoseconds is damage, not a measurement.
	minTiming, maxTiming = 1e-3, 1e18
	// These are far above what a run writes.
	maxLine, maxBuildFacts, maxBuildText = 4 << 10, 64, 32 << 10
)

// A line is a line of a run's output, with its number in the file.
type line struct {
	text   string
	number int
}

// outputLines splits a file into lines, and unwraps those of go test -json.
func outputLines(text string) []line {
	var lines []line
	// An event may hold part of a line: a benchmark's name is printed before it runs, and its timing after.
	unfinished := map[string]line{} // by package
	var packages []string
	for i, text := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		var event struct{ Action, Package, Output string }
		start := strings.Index(text, `{"`)
		if start < 0 || json.Unmarshal([]byte(text[start:]), &event) != nil || event.Action == "" {
			lines = append(lines, line{strings.TrimSpace(text), i + 1})
			continue
		}
		before, known := unfinished[event.Package]
		if !known {
			packages = append(packages, event.Package)
		}
		parts := strings.Split(before.text+event.Output, "\n")
		for _, whole := range parts[:len(parts)-1] {
			lines = append(lines, line{strings.TrimSpace(whole), i + 1})
		}
		rest := parts[len(parts)-1]
		unfinished[event.Package] = line{rest[:min(len(rest), maxLine+1)], i + 1}
	}
	for _, name := range packages {
		lines = append(lines, line{strings.TrimSpace(unfinished[name].text), unfinished[name].number})
	}
	return slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
}

// nameStarts has our own benchmarks first, because a log may name its job "Benchmark" too.
var nameStarts = []string{
	namePrefix + string(Count) + "/", namePrefix + string(Control) + "/",
	namePrefix + string(Process) + "/", namePrefix + string(Spec) + "/", namePrefix,
}

// read takes in a log's benchmarks, each under the setup that the lines before it describe.
func (f *File) read(log []line) (samples []placedSample) {
	var current setup
	var named string   // the latest benchmark that still lacks its timing
	var build []string // the facts about a build on the lines before
	for i, l := range log {
		if fact, found := strings.CutPrefix(l.text, builds.FactPrefix); found {
			build = append(build, input.Printable(fact))
			continue
		}
		if build != nil {
			all := strings.Join(build[:min(len(build), maxBuildFacts)], "\t")
			current.build, build = all[:min(len(all), maxBuildText)], nil
		}
		key, value, _ := strings.Cut(l.text, ":")
		value = input.Printable(strings.TrimSpace(value))
		benchmark, timing := benchmarkIn(l.text), timingIn(l.text)
		if benchmark == "" && timing != "" && named != "" { // something that the benchmark printed has parted the two
			benchmark = named + " " + timing
		}
		f.Failed = f.Failed || isFailure(l.text)
		damaged := false
		switch machine := slices.Index(machineKeys[:], key); {
		case len(l.text) > maxLine:
			damaged = benchmark != "" || timing != ""
		case key == "pkg":
			current.pkg = value
		case machine >= 0 && (key != "go" || strings.HasPrefix(value, "go1")): // not "go: downloading"
			current.machine[machine], current.build = value, "" // a new run begins, which names its own build or none
		case strings.Contains(benchmark, timeUnit):
			named = ""
			fields := strings.Fields(benchmark)
			key, procs, ours := parseName(fields[0])
			if !ours {
				f.Foreign = append(f.Foreign, fields[0])
			} else if sample, whole := parseSample(key, fields); whole {
				current.procs = procs
				samples = append(samples, placedSample{sample, current})
			} else {
				damaged = true
			}
		case benchmark != "":
			named, damaged = strings.Fields(benchmark)[0], isCutShort(benchmark, i == len(log)-1)
		default:
			damaged = timing != "" || strings.HasPrefix(l.text, `{"Time":`) || strings.HasPrefix(l.text, `{"Action":`)
		}
		if damaged {
			f.Damaged = append(f.Damaged, l.number)
		}
	}
	return samples
}

// parseSample reads a benchmark's fields: its name, its number of calls, and pairs of a value and a unit.
func parseSample(key Key, fields []string) (s Sample, whole bool) {
	unit := slices.Index(fields, timeUnit)
	if unit < 3 || unit%2 == 0 {
		return s, false
	}
	calls, err := strconv.Atoi(fields[1])
	nanoseconds, _ := strconv.ParseFloat(fields[unit-1], 64) // what is no number is out of range
	return Sample{key, calls, nanoseconds}, err == nil && nanoseconds >= minTiming && nanoseconds <= maxTiming
}

// isCutShort reports whether a benchmark that has no timing on its line will get none later.
func isCutShort(benchmark string, last bool) bool {
	fields := strings.Fields(benchmark)
	_, _, ours := parseName(fields[0])
	hasCalls := len(fields) > 1 && strings.Trim(fields[1], "0123456789") == ""
	return ours && hasCalls || last && (ours || len(fields) == 1)
}

// benchmarkIn returns a line from its benchmark's name on, which skips a log's
// timestamp, or "" if it names none. go test's remarks about a benchmark do not count.
func benchmarkIn(text string) string {
	for _, start := range nameStarts {
		before, after, found := strings.Cut(text, start)
		// As in go test, "Benchmarking" is no benchmark.
		isName := found && (start != namePrefix || strings.IndexFunc(after, unicode.IsLower) != 0)
		isRemark := strings.Contains(before, "--- ") || strings.Contains(before, "=== ")
		if isName && !isRemark {
			return start + after
		}
	}
	return ""
}

// timingIn returns a line from its number of calls on, if it has a timing such as "100 12.5 ns/op", or else "".
func timingIn(text string) string {
	fields := strings.Fields(text)
	if at := slices.Index(fields, timeUnit); at >= 2 {
		return strings.Join(fields[at-2:], " ")
	}
	return ""
}

// isFailure reports whether go test says in this line that a run went wrong.
func isFailure(text string) bool {
	return strings.Contains(text, "--- FAIL") || strings.HasPrefix(text, "FAIL") || strings.HasPrefix(text, "panic: ")
}
