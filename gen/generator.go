package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// This file takes in the output of the generator that a user's folder may have. The generator
// writes into an empty directory, so a test can compare its output without touching the folder.

// regenerate brings the output of the folder's generator up to date. It changes no file that was written by hand.
func (f folder) regenerate(ctx context.Context) error {
	fresh, err := f.generate(ctx)
	if err != nil {
		return err
	}
	old := f.generated()
	for name := range old {
		if fresh == nil {
			return fmt.Errorf("%s:1: the folder has no generator: delete the file, or the line that says it is generated", f.path(name))
		}
	}
	byPath := files{}
	for name, text := range fresh {
		path := filepath.Join(f.dir(), name)
		if _, err := os.Lstat(path); err == nil && old[name] == nil {
			return fmt.Errorf("%s is written by hand, and the generator would overwrite it: rename one of the two", f.path(name))
		}
		byPath[path] = text
	}
	for name := range old {
		if fresh[name] == nil {
			err = errors.Join(err, os.Remove(filepath.Join(f.dir(), name)))
		}
	}
	return errors.Join(err, write(byPath))
}

// generated returns the folder's files that a generator of its own once wrote, by their names.
func (f folder) generated() files {
	marked := files{}
	listing, _ := os.ReadDir(f.dir()) // parse reports what cannot be read
	for _, item := range listing {
		text, _ := os.ReadFile(filepath.Join(f.dir(), item.Name()))
		if isCode(item.Name()) && bytes.HasPrefix(text, []byte(emit.GeneratorMark)) {
			marked[item.Name()] = text
		}
	}
	return marked
}

func isCode(name string) bool { return filepath.Ext(name) == ".go" || filepath.Ext(name) == ".s" }

// generate runs the folder's generator, and returns its files by their names, or nil if there is no generator.
func (f folder) generate(ctx context.Context) (files, error) {
	header, err := emit.GeneratorHeader(os.DirFS(filepath.Join(f.dir(), emit.GeneratorFolder)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path(emit.GeneratorFolder), err)
	}
	temporary, err := gotool.NewScratch()
	if err != nil {
		return nil, err
	}
	defer temporary.Remove()
	scratch := temporary.Dir

	out := filepath.Join(scratch, "out")
	if err := os.Mkdir(out, 0o777); err != nil {
		return nil, err
	}
	if err := f.runGenerator(ctx, scratch, out); err != nil {
		return nil, err
	}
	listing, _ := os.ReadDir(out)
	if len(listing) == 0 {
		return nil, fmt.Errorf("%s wrote no file into the directory that is its argument", f.path(emit.GeneratorFolder))
	}
	fresh := files{}
	for _, item := range listing {
		if !isCode(item.Name()) || item.IsDir() {
			return nil, fmt.Errorf("%s wrote %s, and may write only .go and .s files", f.path(emit.GeneratorFolder), item.Name())
		}
		text, err := os.ReadFile(filepath.Join(out, item.Name()))
		if err != nil {
			return nil, err
		}
		// Generators like to quote their command line and their folder, which differ from run to run.
		text = []byte(strings.NewReplacer(out, ".", scratch, ".").Replace(string(text)))
		// Code that does not parse is kept as it is, so that the user can look at the line that parse names.
		if formatted, err := format.Source(text); err == nil && filepath.Ext(item.Name()) == ".go" {
			text = formatted
		}
		fresh[item.Name()] = append([]byte(header+"\n\n"), text...)
	}
	return fresh, nil
}
