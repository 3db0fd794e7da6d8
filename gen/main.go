// Gen writes every generated file of the module. Run it with go generate at the root.
//
// The project's own rungs are rows of the table in table.go. A rung that a user
// adds is a folder in variants, which added.go finds. Gen imports no rung and
// no generated code, so it works after any of that is broken or deleted.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// files holds the contents of files by their slash-separated paths.
type files = map[string][]byte

// generate returns every generated file but the catalogue, by its path from the module root.
func generate() (files, error) {
	out := files{}
	for _, rung := range table {
		own, err := rung.Files()
		if err != nil {
			return nil, fmt.Errorf("rung %s: %w", rung.Name, err)
		}
		for name, text := range own {
			out["variants/"+rung.Name+"/"+name] = text
		}
	}
	var err error
	out["internal/catalogue/searches.go"], err = emit.Twins(table)
	return out, err
}

// write leaves alone the files that are fresh already.
func write(files files) error {
	for path, text := range files {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, text) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// run writes the catalogue whatever state users' folders are in. It leaves out
// those that are broken, so that every command still builds, and then fails.
func run(ctx context.Context) error {
	if _, err := os.Stat("gen/main.go"); err != nil {
		return errors.New("run go generate in the module's root directory")
	}
	out, err := generate()
	if err != nil {
		return err
	}
	// An added rung may import one of ours, so ours are written before it is compiled.
	if err := write(out); err != nil {
		return err
	}
	folders, err := addedFolders(".")
	if err != nil {
		return err
	}
	added := admit(ctx, folders, folder.regenerate)
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	catalogue, err := emit.Catalogue(slices.Concat(table, added.entries))
	if err != nil {
		return err
	}
	if err := write(files{emit.CataloguePath: catalogue}); err != nil {
		return err
	}
	for _, note := range added.notes {
		log.Print(note)
	}
	return errors.Join(added.broken...)
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("gen: ")
	finish := child.Supervise()
	err := run(exit.OnSignal(func() {})) // run heeds its context, and has scratch folders to remove
	finish()
	if err != nil {
		log.Fatal(err)
	}
}
