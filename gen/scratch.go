package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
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
