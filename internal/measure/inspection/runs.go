package inspection

import (
	"cmp"
	"context"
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
var inspectionCounters [1 << 20]uint64
`

// countRuns gives the lines their runs, from a second build whose source has counters.
func (w *watch) countRuns(ctx context.Context) error {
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
	file, err := p.build.NewPath("counts")
	if err != nil {
		return nil, err
	}
	if _, err := p.run(ctx, one, gobench.Options{Env: []string{countsVariable + "=" + file}}); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	counts := map[counter]Mean{}
	for line := range strings.Lines(string(text)) {
		var c counter
		var count Mean
		if _, err := fmt.Sscan(line, &c, &count); err != nil {
			return nil, err
		}
		counts[c] = count
	}
	return counts, err
}
