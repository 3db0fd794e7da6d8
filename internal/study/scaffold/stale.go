package scaffold

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/emit"
)

// A StaleError says that a rung's folder has changed in a way that only go generate passes on.
type StaleError struct {
	Rung    string
	Problem Problem
}

// A Problem is a way to be stale.
type Problem string

// The problems.
const (
	Unlisted  Problem = "is not in this build's catalogue"
	Gone      Problem = "is gone, but is in this build's catalogue"
	OldOutput Problem = "has code from an older state of its generator"
)

func (e StaleError) Error() string {
	return fmt.Sprintf("variants/%s %s: run go generate, and build again (go run ./cmd/nqueens does)", e.Rung, e.Problem)
}

// FindStale compares this binary's catalogue with the checkout around the working directory, if there is one.
func FindStale() []StaleError {
	// Asking the go command for the checkout would slow down the quickest commands.
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, emit.CataloguePath)); err == nil {
			return staleIn(os.DirFS(dir))
		}
	}
	return nil
}

func staleIn(checkout fs.FS) (stale []StaleError) {
	folders := rungFolders(checkout)
	for _, name := range folders {
		if _, err := catalogue.Lookup(name); err != nil {
			stale = append(stale, StaleError{name, Unlisted})
		} else if generatorChanged(checkout, "variants/"+name) {
			stale = append(stale, StaleError{name, OldOutput})
		}
	}
	for _, rung := range catalogue.All() {
		if rung.Added && !slices.Contains(folders, rung.Name) {
			stale = append(stale, StaleError{rung.Name, Gone})
		}
	}
	return stale
}

// generatorChanged reports whether a folder has a generator, and no file from it as it now is.
func generatorChanged(checkout fs.FS, folder string) bool {
	generator, _ := fs.Sub(checkout, path.Join(folder, emit.GeneratorFolder)) // the path is sound
	header, err := emit.GeneratorHeader(generator)
	if err != nil {
		return false
	}
	names, _ := fs.Glob(checkout, folder+"/*")
	return !slices.ContainsFunc(names, func(name string) bool {
		text, _ := fs.ReadFile(checkout, name)
		return bytes.HasPrefix(text, []byte(header))
	})
}
