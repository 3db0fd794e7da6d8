package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/study/inspect/reply"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

const probePackage = "./internal/study/inspect/probe"

// A workspace is a checkout with its probe built. Close it to remove its temporary files.
type workspace struct {
	root, scratch string
	probe         string // the program's path
	rungs         []reply.Rung
	valgrind      string // its path, or empty if it is not installed
}

// open builds the probe from the checkout at root.
func open(ctx context.Context, root string) (_ *workspace, err error) {
	w := &workspace{root: root}
	w.scratch, err = gotool.TempDir("nqueens-inspect-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			w.close()
		}
	}()
	w.valgrind, _ = exec.LookPath("valgrind") // without it there is less to show
	w.probe, err = w.build(ctx)
	if err != nil {
		return nil, err
	}
	answer, err := w.ask(ctx, launch{}, reply.Describe, "", 0)
	if err != nil {
		return nil, err
	}
	w.rungs = answer.Rungs
	return w, nil
}

func (w *workspace) close() { os.RemoveAll(w.scratch) }

// HasFolder reports whether the checkout at root has a rung's folder of the given name.
func HasFolder(root, name string) bool {
	entries, _ := os.ReadDir(filepath.Join(root, "variants")) // on failure there are none
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.IsDir() && e.Name() == name })
}

func (w *workspace) lookup(name string) (reply.Rung, bool) {
	at := slices.IndexFunc(w.rungs, func(r reply.Rung) bool { return r.Name == name })
	if at < 0 {
		return reply.Rung{}, false
	}
	return w.rungs[at], true
}

func (w *workspace) goOutput(ctx context.Context, args ...string) ([]byte, error) {
	return gotool.Command{Dir: w.root}.Output(ctx, args...)
}

// newFolder returns an empty folder, so that tasks can run side by side.
func (w *workspace) newFolder() (string, error) { return os.MkdirTemp(w.scratch, "") }

// build compiles the probe, and returns its path.
func (w *workspace) build(ctx context.Context, flags ...string) (string, error) {
	dir, err := w.newFolder()
	if err != nil {
		return "", err
	}
	program := filepath.Join(dir, "probe.exe")
	// Nothing here reads the debugger's tables, which -w leaves out.
	args := slices.Concat([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", program}, flags, []string{probePackage})
	_, err = w.goOutput(ctx, args...)
	if err != nil && ctx.Err() == nil {
		return "", fmt.Errorf("the checkout does not build: %s", gotool.FirstComplaint(err.Error()))
	}
	return program, err
}

// A goPackage is a package of the checkout, as go list describes it.
type goPackage struct {
	ImportPath      string
	GoFiles, SFiles []string
	Module          *struct {
		Path string
		Main bool
	}
}

// folder returns the package's path from the root of the checkout.
func (p goPackage) folder() string { return strings.TrimPrefix(p.ImportPath, p.Module.Path+"/") }

// packagesOf returns a rung's package, and those of the checkout that it uses.
func (w *workspace) packagesOf(ctx context.Context, rung string) ([]goPackage, error) {
	out, err := w.goOutput(ctx, "list", "-deps", "-json=ImportPath,GoFiles,SFiles,Module", "./variants/"+rung)
	if err != nil {
		return nil, err
	}
	packages, err := decodeAll[goPackage](out)
	return slices.DeleteFunc(packages, func(p goPackage) bool { return p.Module == nil || !p.Module.Main }), err
}

func importPaths(packages []goPackage) (paths []string) {
	for _, p := range packages {
		paths = append(paths, p.ImportPath)
	}
	return paths
}

// decodeAll reads the series of JSON values that the go command prints.
func decodeAll[T any](text []byte) ([]T, error) {
	var all []T
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		var value T
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
}

// A launch says how to start the probe. The zero value starts the plain build.
type launch struct {
	command []string // in place of the probe's path
	env     []string
}

// ask gives the probe a task. To describe the rungs it needs no rung or size.
func (w *workspace) ask(ctx context.Context, how launch, task, rung string, n int) (answer reply.Reply, err error) {
	dir, err := w.newFolder()
	if err != nil {
		return answer, err
	}
	if how.command == nil {
		how.command = []string{w.probe}
	}
	replyFile := filepath.Join(dir, "reply.json")
	args := slices.Concat(how.command[1:], []string{replyFile, task})
	subject := "the probe"
	if task != reply.Describe {
		args = append(args, rung, strconv.Itoa(n))
		subject = fmt.Sprintf("variant %s at N=%d", rung, n)
	}
	cmd := exec.CommandContext(ctx, how.command[0], args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), how.env...)
	cmd.WaitDelay = time.Second / 2
	_, err = cmd.Output()
	if ctx.Err() != nil {
		return answer, ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && gotool.FirstComplaint(string(exit.Stderr)) != "" {
		err = errors.New(gotool.FirstComplaint(string(exit.Stderr)))
	}
	if err != nil {
		return answer, fmt.Errorf("%s failed: %w", subject, err)
	}
	text, err := os.ReadFile(replyFile)
	if err != nil {
		return answer, fmt.Errorf("%s ended without a result", subject)
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}
