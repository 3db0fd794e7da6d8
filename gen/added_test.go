package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/emit"
)

func TestAddedRungsFollowTheirParents(t *testing.T) {
	own := []emit.Entry{{Name: "plain", QuickN: 14, Role: emit.Standard}, {Name: "quick", QuickN: 17}}
	added, notes := arrange(own, []emit.Entry{
		{Name: "a", Parent: "b"}, {Name: "b", Parent: "quick"}, {Name: "c", Parent: "quick", QuickN: 9},
		{Name: "d", Parent: "e"}, {Name: "e", Parent: "deleted"}, {Name: "f", Parent: "f"},
	})
	var got []string
	for _, e := range added {
		got = append(got, fmt.Sprintf("%s<%s %d", e.Name, e.Parent, e.QuickN))
	}
	want := []string{"b<quick 17", "a<b 17", "c<quick 9", "e<plain 14", "d<e 14", "f<plain 14"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if len(notes) != 2 || !strings.HasPrefix(notes[0], `variants/e/doc.go: its Parent "deleted"`) {
		t.Errorf("the notes are %q", notes)
	}
}

// These faults are found before the compiler runs. A test of nqueens new covers those that it finds.
func TestABrokenFolderIsLeftOutAndItsFileNamed(t *testing.T) {
	const doc = "\uFEFFpackage mine\r\nconst Parent, Idea = \"bitmask\", \"An \" + `idea`\r\n"
	const solver = "package mine\nvar Rung int\nfunc Count() {}\n"
	for want, c := range map[string]struct{ doc, solver string }{
		"solver.go:1: the folder has no genera": {doc, emit.GeneratorMark + "\n" + solver},
		"doc.go is missing":                     {"", solver},
		"solver.go is missing":                  {doc, ""},
		"doc.go: it must declare const Idea":    {"package mine\nconst Parent, Idea = \"bitmask\", 3\n", solver},
		"doc.go:3:7: QuickN must be":            {doc + "const QuickN = 0\n", solver},
		"solver.go: it must declare Rung":       {doc, "package mine\nfunc Count() { var Rung int }\n"},
		"solver.go:4:1: expected":               {doc, solver + "}\n"},
		"solver.go:1:9: the package must be":    {doc, "package bitmask\n"},
		"solver.go:1: go generate does not":     {doc, emit.Header + "\n\n" + solver},
		"solver.go:2:8: a rung cannot import g": {doc, "package mine\nimport \"" + emit.Module + "/verify\"\n"},
	} {
		tree := fstest.MapFS{"variants/empty/notes.txt": {}, "variants/_parked/solver.go": {}}
		for name, text := range map[string]string{"doc.go": c.doc, "solver.go": c.solver} {
			if text != "" {
				tree["variants/mine/"+name] = &fstest.MapFile{Data: []byte(text)}
			}
		}
		root := t.TempDir()
		if err := os.CopyFS(root, tree); err != nil {
			t.Fatal(err)
		}
		folders, err := addedFolders(root)
		added := admit(t.Context(), folders, folder.regenerate)
		if err != nil || len(added.entries) > 0 || len(added.broken) != 1 || !strings.Contains(added.broken[0].Error(), "variants/mine/"+want) {
			t.Errorf("got %v, %q, %v; want %q", added.entries, added.broken, err, want)
		}
	}
}

func TestALinkIsNamed(t *testing.T) {
	for _, link := range []string{"variants/mine", "variants/mine/solver.go"} {
		root := t.TempDir()
		tree := fstest.MapFS{"elsewhere/mine/solver.go": {}, "variants/notes.txt": {}}
		target := filepath.Join(root, strings.Replace(link, "variants", "elsewhere", 1))
		if err := errors.Join(os.CopyFS(root, tree), os.MkdirAll(filepath.Dir(filepath.Join(root, link)), 0o777)); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
		folders, err := addedFolders(root)
		broken := admit(t.Context(), folders, folder.regenerate).broken
		if err != nil || len(broken) != 1 || !strings.Contains(broken[0].Error(), link+" is a symbolic link") {
			t.Errorf("%s: got %q, %v", link, broken, err)
		}
	}
}

func TestABrokenExerciseIsLeftOutWithoutAFailure(t *testing.T) {
	const exercises = "internal/study/exercise/_exercises/"
	if _, err := os.Stat("../" + exercises + "copying"); err != nil {
		t.Fatal("isExercise looks in the wrong place: ", err)
	}
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		exercises + "copying/exercise.go": {},
		"variants/copying/doc.go":         {Data: []byte("package copying\n")},
		"variants/copying/solver.go":      {Data: []byte("package copying\n")},
		"variants/copying/exercise.go":    {Data: []byte("package copying\nfunc {\n")},
	})
	folders, listErr := addedFolders(root)
	added := admit(t.Context(), folders, folder.regenerate)
	if err != nil || listErr != nil || len(added.entries)+len(added.broken) > 0 || !strings.Contains(fmt.Sprint(added.notes), "variants/copying/exercise.go:2") {
		t.Errorf("got %+v, %v and %v", added, err, listErr)
	}
}
