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

// CheckGenerated fails if a rung in the checkout around the working directory,
// if there is one, has old output: its generator has changed since go generate.
func CheckGenerated() error {
	// Asking the go command for the checkout would slow down the quickest commands.
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, emit.CataloguePath)); err == nil {
			return checkGenerated(os.DirFS(dir))
		}
	}
	return nil
}

func checkGenerated(checkout fs.FS) error {
	for _, rung := range catalogue.All() {
		if folder := "variants/" + rung.Name; generatorChanged(checkout, folder) {
			return fmt.Errorf("%s has code from an older state of its generator: run go generate, and build again (go run ./cmd/nqueens does)", folder)
		}
	}
	return nil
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
