package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/sys/input"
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

// A generator is built and run in a scratch copy of the checkout. There it finds its templates
// and the module where it expects them, and a file that it writes by mistake replaces only a copy.

const (
	// limitVariable is the environment variable that gives generators more time than defaultLimit.
	limitVariable = "NQUEENS_GENERATOR_LIMIT"
	defaultLimit  = "1m"
	// noteAfter is the time after which a generator is named, long before it is stopped.
	noteAfter = 5 * time.Second
	// largestCopied keeps programs and results that lie about the checkout out of the copy.
	largestCopied = 4 << 20
)

// runGenerator has the folder's generator write into the directory out. It may use the directory scratch.
func (f folder) runGenerator(ctx context.Context, scratch, out string) error {
	name := f.path(emit.GeneratorFolder)
	limit, err := input.Duration(cmp.Or(os.Getenv(limitVariable), defaultLimit))
	if err != nil {
		return fmt.Errorf("%s: %w", limitVariable, err)
	}
	copied := folder{filepath.Join(scratch, "checkout"), f.name}
	if err := f.copyTree(f.root, copied.root, filepath.Base(scratch)); err != nil {
		return fmt.Errorf("cannot copy the checkout for %s: %w", name, err)
	}
	failed := func(why string) error {
		return fmt.Errorf("%s failed:\n%s", name, strings.TrimSpace(strings.ReplaceAll(why, copied.root, f.root)))
	}
	program := filepath.Join(scratch, "generator.exe") // only Windows minds the ending
	if _, err := (gotool.Command{Dir: copied.dir()}).Output(ctx, "build", "-buildvcs=false", "-o", program, "./"+emit.GeneratorFolder); err != nil {
		return failed(err.Error())
	}

	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	note := time.AfterFunc(noteAfter, func() { log.Printf("still waiting for %s, after %v. Ctrl-C stops it.", name, noteAfter) })
	defer note.Stop()
	var said child.Excerpt
	result, err := child.Command{Args: []string{program, out}, Dir: copied.dir(), Env: []string{"GOPACKAGE=" + f.name}, Stderr: &said}.Run(ctx)
	switch {
	case err == context.DeadlineExceeded:
		return fmt.Errorf("%s did not finish in %v, and was stopped: does a loop never end? If it needs longer, set %s=10m", name, limit, limitVariable)
	case err != nil:
		return failed(err.Error())
	case !result.Success():
		return failed(string(said.Bytes()) + result.String())
	}
	f.noteStrayWrites(copied)
	return nil
}

// copyTree copies the directory from, less any directory called scratch. Outside the rung's own
// folder, it also leaves out hidden and linked directories, and large files.
// It copies what a link leads to, since a write would follow the link.
func (f folder) copyTree(from, to, scratch string) error {
	if err := os.Mkdir(to, 0o777); err != nil {
		return err
	}
	inRung := strings.HasPrefix(from+string(filepath.Separator), f.dir()+string(filepath.Separator))
	listing, _ := os.ReadDir(from) // what we cannot read, neither could the generator
	for _, item := range listing {
		source, target := filepath.Join(from, item.Name()), filepath.Join(to, item.Name())
		info, unreadable := os.Stat(source)
		var err error
		switch {
		case unreadable != nil || item.Name() == scratch:
		case info.IsDir() && (inRung || item.IsDir() && item.Name()[0] != '.'):
			err = f.copyTree(source, target, scratch)
		case info.Mode().IsRegular() && (inRung || info.Size() <= largestCopied):
			if text, unreadable := os.ReadFile(source); unreadable == nil {
				err = os.WriteFile(target, text, info.Mode().Perm())
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteStrayWrites names the code that a generator has written into the copy of its rung, which is lost with that.
func (f folder) noteStrayWrites(copied folder) {
	listing, _ := os.ReadDir(copied.dir())
	for _, item := range listing {
		before, _ := os.ReadFile(filepath.Join(f.dir(), item.Name()))
		after, _ := os.ReadFile(filepath.Join(copied.dir(), item.Name()))
		if isCode(item.Name()) && !bytes.Equal(before, after) {
			log.Printf("%s wrote %s into its working directory, which is a scratch copy. Only files in the directory that is its argument are kept.",
				f.path(emit.GeneratorFolder), input.Printable(item.Name()))
		}
	}
}
