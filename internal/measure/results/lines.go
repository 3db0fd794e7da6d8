package results

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"
)

// maxLine is far above any benchmark line, and below what stops benchfmt's scanner.
const maxLine = 4 << 10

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
