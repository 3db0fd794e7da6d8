// Package ablate builds all 18 specs into one program, so that each choice can
// be measured alone and together with the others.
package ablate

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"text/template"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing"
	"github.com/nqueens/nqueens/internal/timing/worker"
)

//go:embed main.go.tmpl
var mainTemplate string

// A Program is the 18 specs, compiled.
type Program struct{ dir string }

// Build generates and compiles every spec for the sizes 1 to maxN. Close the result to remove its files.
func Build(ctx context.Context, maxN int) (*Program, error) {
	dir, err := gotool.TempDir("nqueens-ablate-")
	if err != nil {
		return nil, err
	}
	p := &Program{dir}
	err = p.writeModule(maxN)
	if err == nil {
		// The user's flags are for other projects.
		build := gotool.Command{Dir: dir, Env: []string{"GOFLAGS=-buildvcs=false"}}
		_, err = build.Output(ctx, "build", "-o", p.executable(), ".")
	}
	if err != nil {
		p.Close()
		if errors.Is(err, gotool.ErrNoGo) {
			return nil, fmt.Errorf("--ablate compiles Go code, so it %w", err)
		}
		return nil, fmt.Errorf("cannot build the specs: %w", err)
	}
	return p, nil
}

// Close removes the program.
func (p *Program) Close() error { return os.RemoveAll(p.dir) }

func (p *Program) executable() string { return filepath.Join(p.dir, "specs.exe") }

func packageName(s emit.Spec) string { return fmt.Sprintf("%s_%s_%s", s.State, s.Control, s.Symmetry) }

func (p *Program) writeModule(maxN int) error {
	files := map[string][]byte{
		"go.mod": []byte("module ablation\n\ngo 1.26\n\nrequire specs v0.0.0\n\nreplace specs => ./specs\n"),
		// The old language version shows that the generated code suits an online judge.
		"specs/go.mod": []byte("module specs\n\ngo 1.16\n"),
	}
	for name, text := range worker.Source() {
		files["worker/"+name] = text
	}
	var names []string
	for _, spec := range emit.Specs() {
		name := packageName(spec)
		source, err := emit.Standalone(spec, emit.Sizes{Min: 1, Max: maxN}, name)
		if err != nil {
			return err
		}
		names = append(names, name)
		files["specs/"+name+"/solver.go"] = source
	}
	var main bytes.Buffer
	if err := template.Must(template.New("").Parse(mainTemplate)).Execute(&main, names); err != nil {
		return err
	}
	files["main.go"] = main.Bytes()
	for name, text := range files {
		path := filepath.Join(p.dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, text, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// Start starts a process for each of the specs, which times its own counts.
func (p *Program) Start(ctx context.Context, specs []emit.Spec) (runners []worker.Runner, stop func(), err error) {
	var commands [][]string
	for _, spec := range specs {
		commands = append(commands, []string{p.executable(), packageName(spec)})
	}
	return timing.Start(ctx, commands...)
}
