package gobench

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/sys/child"
)

// start runs the binary to its end, with the flags that go test -bench would give it.
// What goes wrong in the binary is in the transcript, and is no error.
func (b Benchmark) start(ctx context.Context, options Options) (*transcript, error) {
	// A binary that is killed leaves its temporary files, and two that run at once must not share theirs.
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	t := new(transcript)
	inbox := &child.Inbox[message]{OnMessage: t.hear, OnPrint: t.read}
	command := child.Command{
		Args: slices.Concat([]string{
			b.Program, "-test.run=^$", "-test.paniconexit0",
			"-test.bench=" + Pattern(b.Name), fmt.Sprintf("-test.benchtime=%dx", max(options.Ops, 1)),
		}, options.Flags),
		Dir: b.Dir,
		Env: slices.Concat([]string{"TMPDIR=" + scratch, "TMP=" + scratch, "GOTMPDIR="}, b.Env, options.Env,
			[]string{"BENCHPAIR_ORDERS=" + strings.Join(options.orders, " ")}),
		Stdout: inbox,
		Stderr: inbox,
	}
	if options.Adjust != nil {
		options.Adjust(&command)
	}
	process, err := command.Start(ctx)
	if err != nil {
		return nil, err
	}
	b.await(process, t)
	result := process.Stop()
	inbox.Flush()
	t.finish(result, b.Patience)
	return t, ctx.Err()
}

// await returns when the binary has ended, or has sent no message for longer than the patience.
func (b Benchmark) await(process *child.Process, t *transcript) {
	// Ticks are counted, and not the time, because Ctrl-Z is no hang.
	const tick = 100 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for silence := time.Duration(0); b.Patience == 0 || silence <= b.Patience; silence += tick {
		select {
		case <-process.Done():
			return
		case <-ticker.C:
		}
		if t.heard.Swap(false) {
			silence = 0
		}
	}
}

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
