package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/sys/exit"
)

// A clone is a temporary copy of this checkout.
type clone struct {
	*testing.T
	dir string
}

func newClone(t *testing.T) clone {
	if !*slow {
		t.Skip("builds a copy of the module, so it needs -slow")
	}
	c := clone{t, t.TempDir()}
	for name, text := range sourceFiles(t, "../..") {
		c.write(name, text)
	}
	return c
}

// sourceFiles reads a checkout, less what is hidden and the programs that were built in it.
func sourceFiles(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && entry.Name()[0] == '.':
			return fs.SkipDir
		case !entry.Type().IsRegular() || entry.Name()[0] == '.' || name == "nqueens" || name == "nqueens.exe":
			return nil
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func (c clone) write(name, text string) {
	path := filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		c.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		c.Fatal(err)
	}
}

func (c clone) edit(name, old, replacement string) {
	c.Helper()
	text, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil || !strings.Contains(string(text), old) {
		c.Fatalf("%s lacks %q (%v)", name, old, err)
	}
	c.write(name, strings.ReplaceAll(string(text), old, replacement))
}

func (c clone) remove(rungs ...string) {
	for _, name := range rungs {
		if err := os.RemoveAll(filepath.Join(c.dir, "variants", name)); err != nil {
			c.Fatal(err)
		}
	}
}

// expect runs a command line in the clone, and checks its status and that it says each of some things.
func (c clone) expect(status int, line string, says ...string) {
	c.Helper()
	words := strings.Fields(line)
	cmd := exec.Command(words[0], words[1:]...)
	// With -trimpath, the build cache serves every clone wherever it is.
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), "GOFLAGS=-trimpath -buildvcs=false", "GOWORK=off")
	got := start(c.T, cmd).wait()
	if got.status != status {
		c.Fatalf("%s: status %d, want %d\n%s%s", line, got.status, status, got.stdout, got.stderr)
	}
	for _, text := range says {
		if !strings.Contains(got.stdout+got.stderr, text) {
			c.Errorf("%s does not say %q:\n%s%s", line, text, got.stdout, got.stderr)
		}
	}
}

const (
	lowestSquare = "bit := free & -free"
	// lookAhead is the prune of docs/architecture.md, and overEager one that also drops solutions.
	lookAhead = lowestSquare + "\nif all&^(cols|bit|(diag|bit)<<1|(anti|bit)>>1) == 0 {\ncontinue\n}"
	overEager = lowestSquare + "\nif n == 8 && row == 3 && bit == 1 {\ncontinue\n}"
)

func TestAUsersRungJoinsTheLadderAndLeavesIt(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	before := sourceFiles(t, c.dir)

	c.expect(0, "nqueens new trialright", "verify --variant trialright")
	c.edit("variants/trialright/solver.go", lowestSquare, lookAhead)
	c.edit("variants/trialright/solver.go", "maxN = 28", "maxN = 13")
	c.edit("variants/trialright/doc.go", "A copy of", `Say \"no\"\nto`)
	c.expect(exit.StatusUsage, "nqueens new trialright", "taken")
	for _, name := range []string{"trialwrong", "trialpanic", "trialbroken"} {
		c.expect(0, "nqueens new "+name+" --from trialright")
	}
	c.edit("variants/trialwrong/solver.go", lowestSquare, overEager)
	c.edit("variants/trialpanic/solver.go", "count++", "count += [6]uint64{1, 1, 1, 1, 1, 1}[n]")
	c.edit("variants/trialbroken/solver.go", "count++", "count += n")
	c.expect(1, "go generate", "trialbroken is left out", filepath.FromSlash("variants/trialbroken/solver.go:"))

	c.expect(0, "go build -o nqueens.exe ./cmd/nqueens")
	c.expect(0, "./nqueens.exe variants", `Say "no" to bitmask`)
	c.expect(0, "./nqueens.exe count 9 --variant trialright", "352")
	c.expect(0, "./nqueens.exe verify --variant trialright", "totals for N=1..", "boards for N=13..13")
	c.expect(0, "./nqueens.exe explain 6 --variant trialright", "not counted")
	c.expect(exit.StatusFailed, "./nqueens.exe verify --variant trialwrong", "trialwrong failed verification: N=8")
	c.expect(exit.StatusFailed, "./nqueens.exe verify --variant trialpanic", "N=6: it panicked at variants/trialpanic/solver.go:")

	c.remove("trialright", "trialwrong", "trialpanic", "trialbroken")
	c.expect(0, "go generate")
	if diff := cmp.Diff(before, sourceFiles(t, c.dir)); diff != "" {
		t.Errorf("the checkout has changed:\n%s", diff)
	}
}

func TestNewNeedsACheckout(t *testing.T) {
	if got := runIn(t, t.TempDir(), "", "new", "trial"); !got.isOneLine(exit.StatusUsage, "new needs a checkout") {
		t.Errorf("got %+v", got)
	}
}
