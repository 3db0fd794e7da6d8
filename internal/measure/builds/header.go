package builds

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// A Fact is one thing to know about a measurement, such as its CPU or its commit. Its key holds no ": ".
type Fact struct{ Key, Value string }

// FactPrefix makes a fact about a build a comment to benchstat, which pairs no two
// files whose configuration lines differ.
const FactPrefix = "# build "

// Header returns the first lines of a file in the Go benchmark format.
func Header(machine, build []Fact) (text []byte) {
	for _, fact := range machine {
		text = fmt.Appendf(text, "%s: %s\n", fact.Key, fact.Value)
	}
	for _, fact := range build {
		text = fmt.Appendf(text, "%s%s: %s\n", FactPrefix, input.Printable(fact.Key), input.Printable(fact.Value))
	}
	return text
}

// Machine describes where the measurements are made, under the keys that go test uses.
func Machine() []Fact {
	return []Fact{
		{Key: "cpu", Value: cmp.Or(strings.TrimSpace(cpuName()), "unknown")},
		{Key: "goos", Value: runtime.GOOS},
		{Key: "goarch", Value: runtime.GOARCH},
		{Key: "go", Value: runtime.Version()},
	}
}

func cpuName() string {
	switch runtime.GOOS {
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	case "darwin":
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return string(name)
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return name
		}
	}
	return ""
}

// FitNames makes contenders' names fit the benchmark format, which reserves spaces
// and slashes. A name that comes again is numbered, or its samples would be pooled.
func FitNames(names []string) []string {
	var fitted []string
	for _, name := range names {
		name = strings.Map(func(r rune) rune {
			if r == '/' || unicode.IsSpace(r) {
				return '_'
			}
			return r
		}, name)
		unique := name
		for number := 2; slices.Contains(fitted, unique); number++ {
			unique = fmt.Sprintf("%s#%d", name, number)
		}
		fitted = append(fitted, unique)
	}
	return fitted
}
