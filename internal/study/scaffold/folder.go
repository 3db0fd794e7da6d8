package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// Files holds the texts of a rung's files, by their slash-separated paths in its folder.
type Files = map[string][]byte

// Add writes files as the rung variants/name of the checkout at root, and runs
// go generate, so that the next build knows the rung. It overwrites nothing.
// Its errors are marked with their exit status.
func Add(ctx context.Context, root, name string, files Files) error {
	draft := Draft{name: name, files: files}
	if err := draft.Write(ctx, root); err != nil {
		return err
	}
	if _, err := (gotool.Command{Dir: root}).Output(ctx, "generate"); err != nil {
		return exit.Failure(fmt.Errorf("variants/%s is written, but go generate failed: %w", name, err))
	}
	return nil
}

// Write creates the folder in the checkout at root: whole or, if it fails or ctx
// ends, not at all. Its errors are marked with their exit status.
func (d *Draft) Write(ctx context.Context, root string) error {
	if err := checkFree(root, d.name); err != nil {
		return exit.Usage(err)
	}
	folder := filepath.Join(root, "variants", d.name)
	// Mkdir refuses a folder that has appeared meanwhile, so nothing is overwritten.
	if err := os.Mkdir(folder, 0o777); err != nil {
		return exit.Failure(err)
	}
	for file, text := range d.files {
		path := filepath.Join(folder, file)
		err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, text, 0o666), ctx.Err())
		if err != nil {
			os.RemoveAll(folder)
			return exit.Failure(err)
		}
	}
	return nil
}

// CheckName refuses a name that no checkout could give to a new rung.
func CheckName(name string) error {
	if rung, err := catalogue.Lookup(strings.ToLower(name)); err == nil && !rung.Added {
		return fmt.Errorf("the name %s is taken by one of the ladder's own rungs: choose another", name)
	}
	if err := emit.CheckName(name); err != nil {
		return fmt.Errorf("%s cannot name a rung: %w", input.Quote(name, 40), err)
	}
	return nil
}

// checkFree refuses a name that the checkout cannot give to a new rung.
func checkFree(root, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	entries, err := os.ReadDir(filepath.Join(root, "variants"))
	if err != nil {
		return fmt.Errorf("cannot read the checkout's variants folder: %w", err)
	}
	for _, entry := range entries {
		// Some file systems ignore case, and the checkout must work on them too.
		if strings.EqualFold(entry.Name(), name) {
			return fmt.Errorf("the name %s is taken: variants/%s exists, and is left as it is", name, entry.Name())
		}
	}
	return nil
}
