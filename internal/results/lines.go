package results

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// This file turns a log into the plain benchmark format, which benchfmt reads.

// These are far above what a run writes, and below what stops benchfmt's scanner.
const (
	maxLine          = 4 << 10
	maxBuildSettings = 64
	maxBuildText     = 32 << 10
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

const namePrefix = "Benchmark"

// nameStarts has our own benchmarks first, because a log may name its job "Benchmark" too.
var nameStarts = []string{
	namePrefix + string(Count) + "/", namePrefix + string(Control) + "/",
	namePrefix + string(Process) + "/", namePrefix + string(Spec) + "/", namePrefix,
}

// buildKey is the configuration key under which the plain format holds all build settings, with tabs between them.
const buildKey = "build"

// plainLines keeps the settings and the benchmarks of a log, each whole and on a line of its own.
func plainLines(log []line) (plain []line) {
	add := func(text string, from line) { plain = append(plain, line{text, from.number}) }
	var named string   // the latest benchmark that still lacks its timing
	var build []string // the build settings on the lines before
	for i, l := range log {
		if setting, found := strings.CutPrefix(l.text, builds.FactPrefix); found {
			build = append(build, input.Printable(setting))
			continue
		}
		if build != nil {
			all := strings.Join(build[:min(len(build), maxBuildSettings)], "\t")
			add(buildKey+": "+all[:min(len(all), maxBuildText)], l)
			build = nil
		}
		key, value, _ := strings.Cut(l.text, ":")
		setting := key + ": " + input.Printable(strings.TrimSpace(value))
		benchmark, timing := benchmarkIn(l.text), timingIn(l.text)
		switch {
		case len(l.text) > maxLine:
			if benchmark != "" || timing != "" {
				add(damagedLine, l)
			}
		case key == "pkg":
			add(setting, l)
		case slices.Contains(machineKeys[:], key) && (key != "go" || strings.HasPrefix(setting, "go: go1")): // not "go: downloading"
			add(setting, l)
			add(buildKey+":", l) // a new run begins, which names its own build or none
		case strings.Contains(benchmark, timeUnit):
			add(benchmark, l)
			named = ""
		case benchmark != "":
			named = strings.Fields(benchmark)[0]
			if isCutShort(benchmark, i == len(log)-1) {
				add(damagedLine, l)
			}
		case timing != "" && named != "": // something that the benchmark printed has parted the two
			add(named+" "+timing, l)
			named = ""
		case timing != "" || strings.HasPrefix(l.text, `{"Time":`) || strings.HasPrefix(l.text, `{"Action":`):
			add(damagedLine, l)
		}
	}
	return plain
}

// damagedLine stands for the remains of a benchmark's line. To benchfmt it is a syntax error.
const damagedLine = namePrefix + " damaged"

// isCutShort reports whether a benchmark that has no timing on its line will get none later.
func isCutShort(benchmark string, last bool) bool {
	fields := strings.Fields(benchmark)
	_, _, ours := parseName(benchfmt.Name(strings.TrimPrefix(fields[0], namePrefix)))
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
