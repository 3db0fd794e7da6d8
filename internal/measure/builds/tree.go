package builds

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"text/template"

	"github.com/nqueens/nqueens/internal/measure/worker"
)

const (
	module = "github.com/nqueens/nqueens"
	// folder is where the program seems to be in a tree, so that it may import internal packages.
	folder = "internal/comparing"
	// firstRelease is the oldest commit that can be built.
	firstRelease = "5e4af6e"
)

//go:embed main.go.tmpl
var mainTemplate string

// A tree is source code to build from: the work tree, or a copy of a commit.
type tree struct {
	root   string
	commit string // as commitName spells it
}

// treeOf returns the tree of a revision. It copies each commit only once.
func (s *Shop) treeOf(ctx context.Context, rev string) (tree, error) {
	if rev == "" {
		return tree{s.checkout, s.Commit(ctx)}, nil
	}
	commit, err := resolve(ctx, s.checkout, rev)
	if err != nil {
		return tree{}, err
	}
	t := tree{filepath.Join(s.dir, commit), commitName(commit, false)}
	if t.has(".") {
		return t, nil
	}
	if err := extract(ctx, s.checkout, commit, t.root); err != nil {
		return tree{}, err
	}
	if !t.hasRegistry() && !t.has("internal/solver/unit") {
		return tree{}, fmt.Errorf("commit %s is too old: give %s or a later one", t.commit, firstRelease)
	}
	return t, nil
}

func (t tree) has(path string) bool {
	_, err := os.Stat(filepath.Join(t.root, path))
	return err == nil
}

// hasRegistry reports whether rungs are found by name, as in the first release.
// In later commits each rung's package exports the value Rung.
func (t tree) hasRegistry() bool { return t.has("internal/unit/solver.go") }

// writeOverlay writes into dir the program for one rung, and the file that
// makes go build see it in the tree. It returns the path of that file.
func (t tree) writeOverlay(dir, rung string, profiles bool) (string, error) {
	var main bytes.Buffer
	err := template.Must(template.New("main").Parse(mainTemplate)).Execute(&main, struct {
		Module, Folder, Rung string
		Registry, Profiles   bool
	}{module, folder, rung, t.hasRegistry(), profiles})
	if err != nil {
		return "", err
	}
	files := map[string][]byte{"main.go": main.Bytes()}
	names, err := fs.Glob(worker.Source, "*.go")
	if err != nil {
		return "", err
	}
	for _, name := range names {
		files["worker/"+name], err = worker.Source.ReadFile(name)
		if err != nil {
			return "", err
		}
	}

	replace := map[string]string{}
	for name, source := range files {
		actual := filepath.Join(dir, filepath.Base(name))
		if err := os.WriteFile(actual, source, 0o666); err != nil {
			return "", err
		}
		replace[filepath.Join(t.root, folder, name)] = actual
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, overlay, 0o666)
}

// rungs returns the names of the tree's rungs.
func (t tree) rungs() []string {
	solvers, _ := fs.Glob(os.DirFS(t.root), "variants/*/solver.go") // only a bad pattern fails
	var names []string
	for _, solver := range solvers {
		names = append(names, filepath.Base(filepath.Dir(solver)))
	}
	return names
}
