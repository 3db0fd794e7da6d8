package gobench

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/nqueens/nqueens/internal/sys/child"
)

//go:embed _hook/*.go
var hookFiles embed.FS

// hookEdits give the hook its places in testing/benchmark.go. They keep every line where it is.
var hookEdits = [][2]string{
	{"func (b *B) run1(", "func (b *B) plainRun1("},
	{"func (b *B) runN(", "func (b *B) plainRunN("},
	{"func (b *B) doBench(", "func (b *B) plainDoBench("},
	{"func (b *B) ResetTimer(", "func (b *B) plainResetTimer("},
	{"func (b *B) StartTimer(", "func (b *B) plainStartTimer("},
	{"func (b *B) StopTimer(", "func (b *B) plainStopTimer("},
	{"highPrecisionTimeNow(", "b.clockNow("},
	{"highPrecisionTimeSince(", "b.clockSince("},
}

// Hook returns the files to lay over the standard library, so that a test binary can be run by this package.
// It is a builds.Patch.
func Hook(goroot string) (map[string][]byte, error) {
	const edited = "testing/benchmark.go"
	source, err := os.ReadFile(filepath.Join(goroot, "src", edited))
	if err != nil {
		return nil, err
	}
	for _, edit := range hookEdits {
		if !bytes.Contains(source, []byte(edit[0])) {
			return nil, fmt.Errorf("package testing in %s is not as in Go 1.26, so its benchmarks cannot be timed: set GOTOOLCHAIN=go1.26.0", goroot)
		}
		source = bytes.ReplaceAll(source, []byte(edit[0]), []byte(edit[1]))
	}
	source = fmt.Appendf(source, "\nconst hookMark = %q\n", child.Mark)
	files := map[string][]byte{edited: source}
	names, _ := fs.Glob(hookFiles, "_hook/*") // only a bad pattern fails
	for _, name := range names {
		files["testing/benchpair_"+path.Base(name)], _ = hookFiles.ReadFile(name)
	}
	return files, nil
}
