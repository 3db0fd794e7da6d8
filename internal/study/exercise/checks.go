package exercise

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/study/scaffold"
	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/verify"
)

// A submission is a student's code as it is on disk, and a folder in which to build it.
type submission struct {
	Exercise
	root   string
	source scaffold.Files
	builds *builds.Folder
}

// contender returns the rung as it would be with the given files in the place of the student's, which stay untouched.
func (s submission) contender(label string, files scaffold.Files) builds.Contender {
	overlay := map[string][]byte{}
	for name := range s.source {
		overlay[filepath.Join(s.folder(s.root), name)] = []byte("package " + s.Name)
	}
	for name, text := range files {
		overlay[filepath.Join(s.folder(s.root), name)] = text
	}
	return builds.Contender{Name: label, Subject: s.Name, Overlay: overlay}
}

// command builds nqueens afresh, so that the code on disk is verified however old this program is.
func (s submission) command(ctx context.Context) (path string, err error) {
	// With an overlay, the compiler's errors would name a temporary file.
	b, err := s.builds.Find(ctx, builds.Contender{Name: s.Name, Subject: s.Name})
	if err != nil {
		return "", err
	}
	if _, _, err := b.Go(ctx, "build", "./variants/"+s.Name); err != nil {
		return "", err
	}
	// go generate brings back this exercise if it was set aside, and sets aside any other that does not compile.
	linked, _, err := b.Go(ctx, "list", "-export", "-deps", "./internal/catalogue")
	if err != nil || !bytes.Contains(linked, []byte("/variants/"+s.Name+"\n")) {
		if _, err := (gotool.Command{Dir: s.root}).Output(ctx, "generate"); err != nil {
			return "", fmt.Errorf("go generate failed: %s", gotool.FirstComplaint(err.Error()))
		}
	}
	program, err := b.Compile(ctx, "./cmd/nqueens")
	return program.Path, err
}

// verify runs nqueens verify on the rung, with any further flags, and returns its first fault.
func (s submission) verify(ctx context.Context, command string, flags ...string) error {
	var out bytes.Buffer
	var said child.Excerpt
	args := append([]string{command, "verify", "--json", "--variant", s.Name}, flags...)
	result, err := child.Command{Args: args, Dir: s.root, Stdout: &out, Stderr: &said}.Run(ctx)
	if err != nil {
		return err
	}
	var reply struct {
		OK     bool
		Checks []verify.Check
	}
	if json.Unmarshal(out.Bytes(), &reply) == nil && reply.OK && result.Success() {
		return nil
	}
	if failure := verify.FirstFailure(reply.Checks); failure != nil {
		return failure
	}
	return fmt.Errorf("nqueens verify gave no verdict (%v): %s", result, gotool.FirstComplaint(string(said.Bytes())))
}

// searchTest checks that a solver.go with a function named search has it reach every board.
//
//go:embed search_test.go.tmpl
var searchTest string

var (
	searchStart = regexp.MustCompile(`(?m)^func search\(.*\{$`)
	testMessage = regexp.MustCompile(`(?m)^ +\w+_test\.go:\d+: (.*)$`)
)

// withTests returns a rung's files with our tests in the place of any that the student has written.
func (e Exercise) withTests(source scaffold.Files) scaffold.Files {
	files := scaffold.Files{}
	for name, text := range source {
		if !strings.HasSuffix(name, "_test.go") {
			files[name] = text
		}
	}
	if rules, err := folders.ReadFile("_exercises/" + e.Name + "/" + rulesFile); err == nil {
		files[rulesFile] = rules
	}
	if search := e.file(fixedFile); searchStart.Match(search) {
		files[fixedFile] = searchStart.ReplaceAll(search, []byte("$0 callsOfSearch.Add(1)"))
		files["search_test.go"] = fmt.Appendf(nil, searchTest, e.Name, e.Size)
	}
	return files
}

// testRules says how the code skips work or breaks a rule of the statement when it runs, or returns nil.
func (s submission) testRules(ctx context.Context) error {
	b, err := s.builds.Find(ctx, s.contender(s.Name, s.withTests(s.source)))
	if err != nil {
		return err
	}
	tests, err := b.NewPath("rules.exe")
	if err != nil {
		return err
	}
	if _, _, err := b.Go(ctx, "test", "-c", "-vet=off", "-o", tests, "./variants/"+s.Name); err != nil {
		return fmt.Errorf("the test of the statement's rules needs the names and types that were handed out: %w", err)
	}
	var said child.Excerpt
	result, err := child.Command{Args: []string{tests, "-test.failfast", "-test.timeout=1m"}, Stdout: &said, Stderr: &said}.Run(ctx)
	if err != nil || result.Success() {
		return err
	}
	if message := testMessage.FindSubmatch(said.Bytes()); message != nil {
		return errors.New(string(message[1]))
	}
	_, crash, _ := strings.Cut(string(said.Bytes()), "panic: ")
	return fmt.Errorf("the test of the statement's rules did not finish (%v): %s", result, gotool.FirstComplaint(crash))
}
