package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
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
	// A user's rungs stay behind, so that a test may take any name.
	var users []string
	for _, rung := range catalogue.All() {
		if rung.Added {
			users = append(users, rung.Name)
		}
	}
	if users != nil {
		c.remove(users...)
		c.expect(0, "go generate")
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
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), "GOWORK=off")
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

func TestNewNeedsACheckout(t *testing.T) {
	if got := runIn(t, t.TempDir(), "", "new", "trial"); !got.isOneLine(exit.StatusUsage, "new needs a checkout") {
		t.Errorf("got %+v", got)
	}
}
