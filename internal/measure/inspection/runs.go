package inspection

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// declareCounters ends one file of each package. The linker makes all those arrays one, and only the part in use takes memory.
const declareCounters = `
//go:linkname inspectionCounters inspection.counters
var inspectionCounters [1 << 22]uint64
`

// saveCounts is the source of a test file. Its benchmark runs after the inspected one, and writes the counters as JSON.
const saveCounts = `package %s

import (
	inspectionJSON "encoding/json"
	inspectionOS "os"
	inspectionTesting "testing"
	_ "unsafe"
)

func Benchmark` + lastBenchmark + `(b *inspectionTesting.B) {
	counts := append([]uint64{}, inspectionCounters[:%d]...) // before this function adds to them
	text, _ := inspectionJSON.Marshal(counts)
	inspectionOS.WriteFile(inspectionOS.Getenv("` + countsVariable + `"), text, 0o666)
	b.SkipNow()
}
`

const (
	lastBenchmark  = "InspectionSavesCounts"
	countsVariable = "INSPECTION_COUNTS" // in the environment: the file that it saves them to
)

// addCounting adds a file of a named package to the build that counts.
func (w *watch) addCounting(file, packageName string, source []byte) {
	if scope := filepath.Join(filepath.Dir(file), packageName); !w.declared[scope] {
		w.declared[scope] = true
		source = append(source, declareCounters...)
	}
	w.counting[file] = source
}

// countRuns gives the lines their runs, from a second build whose source has counters.
func (w *watch) countRuns(ctx context.Context) error {
	// The name puts the file's benchmark last.
	last, name := filepath.Join(w.build.Package.Dir, "zzzz_inspection_test.go"), w.build.Package.Name+"_test"
	w.addCounting(last, name, fmt.Appendf(nil, saveCounts, name, w.counters+1))
	if err := w.leaveModuleCache(ctx); err != nil {
		return err
	}
	program, err := w.withOverlay(ctx, w.counting)
	if err != nil {
		return err
	}
	counts, err := perOperation(ctx, w, program.readCounts)
	if err != nil {
		return err
	}
	for _, line := range w.lines {
		line.Runs, line.Iterations = line.runs.value(counts), line.iterations.value(counts)
	}
	return nil
}

// value returns nil for a line that has no sum.
func (s *sum) value(counts map[counter]Mean) *Mean {
	if s == nil {
		return nil
	}
	var runs Mean
	for _, c := range s.plus {
		runs += counts[c]
	}
	for _, c := range s.minus {
		runs -= counts[c]
	}
	if runs < 1e-9 { // fractions do not cancel exactly
		runs = 0
	}
	return &runs
}

// leaveModuleCache makes the counting build reach a downloaded module through
// a link, because the go command allows no overlay in its module cache.
func (w *watch) leaveModuleCache(ctx context.Context) error {
	module := w.build.Package.Module
	if module.Main || !strings.Contains(filepath.Base(module.Dir), "@") {
		return nil
	}
	mainModule, err := gotool.Command{Dir: w.build.Dir}.Output(ctx, "env", "GOMOD")
	if err != nil {
		return err
	}
	goMod := strings.TrimSpace(string(mainModule))
	text, readErr := w.build.ReadFile(goMod)
	link, err := w.build.NewPath("module")
	if err = cmp.Or(err, readErr, os.Symlink(module.Dir, link)); err != nil {
		return err
	}
	moved := map[string][]byte{goMod: fmt.Appendf(text, "\nreplace %s => %q\n", module.Path, link)}
	if _, err := os.Stat(filepath.Join(link, "go.mod")); err != nil { // an old module has none
		moved[filepath.Join(link, "go.mod")] = []byte("module " + module.Path)
	}
	for file, source := range w.counting {
		moved[strings.Replace(file, module.Dir, link, 1)] = source
	}
	w.counting = moved
	return nil
}

// readCounts runs a program that counts.
func (p *Program) readCounts(ctx context.Context, one pass) (map[counter]Mean, error) {
	file, err := p.build.NewPath("counts.json")
	if err != nil {
		return nil, err
	}
	both := "-test.bench=" + gobench.Pattern(one.benchmark) + "|" + gobench.Pattern(lastBenchmark)
	if _, err := p.run(ctx, one, gobench.Options{Flags: []string{both}, Env: []string{countsVariable + "=" + file}}); err != nil {
		return nil, err
	}
	var saved []Mean
	text, err := os.ReadFile(file)
	err = cmp.Or(err, json.Unmarshal(text, &saved))
	counts := map[counter]Mean{}
	for i, count := range saved {
		counts[counter(i)] = count
	}
	return counts, err
}
