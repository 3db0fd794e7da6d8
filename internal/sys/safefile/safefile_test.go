//go:build unix

package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestADescriptorIsAppendedToAndAFileReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	log.WriteString("old ")
	for _, c := range []struct{ name, want string }{{fmt.Sprint("/dev/fd/", log.Fd()), "old new"}, {path, "new"}} {
		err := Write(c.name, []byte("new"))
		if got, _ := os.ReadFile(path); string(got) != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestOnlyAFilesOwnStraysAreRemoved(t *testing.T) {
	dir := t.TempDir()
	kept := map[string]bool{"a": true, ".a.tmp": true, ".a.0123abcd.tmp": false, ".a.my-notes.tmp": true, ".a.b.0123abcd.tmp": true, ".a.lock": true}
	for name := range kept {
		os.WriteFile(filepath.Join(dir, name), nil, 0o666)
	}
	RemoveStrays(filepath.Join(dir, "a"))
	for name, want := range kept {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
