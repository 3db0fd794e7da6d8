// Package gotool runs the go command and its tools, and finds the checkout that they work on.
package gotool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/child"
)

// module is the path in this project's go.mod.
const module = "github.com/nqueens/nqueens"

// The two things that building needs. Put what wanted them before the message.
var (
	ErrNoGo       = errors.New("needs the go command, and there is none on the PATH: install Go from https://go.dev/dl")
	ErrNoCheckout = errors.New("needs a checkout of nqueens: run it inside a clone of " + module)
)

// Checkout returns the root of the checkout that holds the working directory.
// If the go command cannot read the module there, the error has its message.
func Checkout(ctx context.Context) (string, error) {
	out, err := Command{}.Output(ctx, "list", "-m", "-f", "{{.Path}} {{.Dir}}")
	if errors.Is(err, ErrNoGo) || ctx.Err() != nil {
		return "", err
	}
	if err != nil {
		return "", fmt.Errorf("needs a module that the go command can read: %s", FirstComplaint(err.Error()))
	}
	root, found := strings.CutPrefix(strings.TrimSpace(string(out)), module+" ")
	if !found {
		return "", ErrNoCheckout
	}
	return root, nil
}

// A Command says where and how to run the go command.
type Command struct {
	Dir string   // empty for the working directory
	Env []string // added to this process's environment
	// GOROOT names the toolchain to use. Without it, the go command on the PATH chooses one.
	GOROOT string
	// Workspace lets a go.work file apply, as other people's modules need. This project's has none.
	Workspace bool
	// Overlay holds files that a build sees though they are not on disk, by their absolute paths.
	Overlay map[string][]byte
	// Replace gives, for an absolute path, the file to read in its place, or "" to hide it. Overlay comes first.
	Replace map[string]string
}

// Output runs go with the given arguments, without a shell, and returns its
// standard output. If it fails, the error is what it said.
func (c Command) Output(ctx context.Context, args ...string) ([]byte, error) {
	stdout, _, err := c.Outputs(ctx, args...)
	return stdout, err
}

// Outputs is Output with standard error too, where the compiler explains itself.
// It builds for this machine, whatever go env -w has set. When ctx ends, the
// compilers that it started end too, and leave no temporary files.
func (c Command) Outputs(ctx context.Context, args ...string) (stdout, stderr []byte, err error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, nil, ErrNoGo
	}
	scratch, err := NewScratch()
	if err != nil {
		return nil, nil, err
	}
	defer scratch.Remove()
	if len(c.Overlay) > 0 || len(c.Replace) > 0 {
		overlay, err := c.writeOverlay(scratch.Dir)
		if err != nil {
			return nil, nil, err
		}
		args = slices.Concat(args[:1], []string{"-overlay=" + overlay}, args[1:])
	}

	program := "go"
	env := []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GO111MODULE=on", "GOTMPDIR=" + scratch.Dir}
	if !c.Workspace {
		env = append(env, "GOWORK=off")
	}
	if c.GOROOT != "" {
		program = filepath.Join(c.GOROOT, "bin", "go")
		env = append(env, "GOROOT="+c.GOROOT, "GOTOOLCHAIN=local")
	}
	return Run(ctx, child.Command{Args: append([]string{program}, args...), Dir: c.Dir, Env: append(env, c.Env...)})
}

// writeOverlay writes the files into dir, and returns the path of the list that -overlay takes.
func (c Command) writeOverlay(dir string) (string, error) {
	replace := map[string]string{}
	maps.Copy(replace, c.Replace)
	written := 0
	for path, content := range c.Overlay {
		written++
		replace[path] = filepath.Join(dir, fmt.Sprintf("%d-%s", written, filepath.Base(path)))
		if err := os.WriteFile(replace[path], content, 0o666); err != nil {
			return "", err
		}
	}
	list, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, list, 0o666)
}

// A Failure is the error of a tool that ran and did not succeed.
type Failure struct {
	Tool   string
	Result child.Result
	Said   string // on its standard error
}

func (f *Failure) Error() string { return cmp.Or(f.Said, f.Tool+": "+f.Result.String()) }

// Run runs a tool to its end, and returns what it printed. If it does not succeed, the error is a [*Failure].
func Run(ctx context.Context, tool child.Command) (stdout, stderr []byte, err error) {
	var printed, said bytes.Buffer
	tool.Stdout, tool.Stderr = &printed, &said
	result, err := tool.Run(ctx)
	if err != nil {
		return nil, nil, err
	}
	if !result.Success() {
		return nil, nil, &Failure{filepath.Base(tool.Args[0]), result, strings.TrimSpace(said.String())}
	}
	return printed.Bytes(), said.Bytes(), nil
}

// goRunPath matches where go run and go test keep a program: in their work
// folder, or in the build cache, whatever that is called.
var goRunPath = regexp.MustCompile(`[/\\](go-build\d+[/\\]b\d+|[0-9a-f]{64}-d)[/\\]`)

// BuiltByGoRun reports whether the path is that of a program which go run or go test has built for itself.
func BuiltByGoRun(program string) bool { return goRunPath.MatchString(program) }

// RealPath returns an absolute path without symbolic links. The go command finds an overlay's files by those.
func RealPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// FirstComplaint returns the first line of a tool's output that says what is wrong.
// A line that ends in a colon only announces that, so the next is joined to it.
func FirstComplaint(output string) string {
	chatter := []string{"# ", "go: downloading", "runtime: cannot set cpu profile rate"}
	var complaint []string
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if line == "" || slices.ContainsFunc(chatter, func(start string) bool { return strings.HasPrefix(line, start) }) {
			continue
		}
		complaint = append(complaint, line)
		if !strings.HasSuffix(line, ":") {
			break
		}
	}
	return strings.Join(complaint, " ")
}
