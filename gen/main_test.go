package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/emit"
)

// drift lists the ways in which a tree differs from what the generator writes.
func drift(t *testing.T, tree fs.FS, want map[string][]byte) []string {
	t.Helper()
	var problems []string
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if got, err := fs.ReadFile(tree, name); err != nil {
			problems = append(problems, name+" is missing: run go generate")
		} else if !bytes.Equal(got, want[name]) {
			problems = append(problems, name+" is stale: run go generate")
		}
	}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || want[name] != nil || path.Ext(name) != ".go" && path.Ext(name) != ".s":
			return nil
		}
		text, err := fs.ReadFile(tree, name)
		if bytes.HasPrefix(text, []byte(emit.Header)) {
			problems = append(problems, name+" is orphaned: delete it")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

// The committed files come from another run, so this also shows that the output is always the same.
func TestGeneratedFilesAreFresh(t *testing.T) {
	folders, err := addedFolders("..")
	if err != nil {
		t.Fatal(err)
	}
	added := admit(t.Context(), folders, func(f folder, ctx context.Context) error {
		fresh, err := f.generate(ctx)
		if err == nil && !maps.EqualFunc(fresh, f.generated(), bytes.Equal) {
			t.Errorf("%s is not what its generator writes, which must be the same every time: run go generate", f.path(""))
		}
		return err
	})
	want, err := generate()
	if err == nil {
		want[emit.CataloguePath], err = emit.Catalogue(slices.Concat(table, added.entries))
	}
	if err := errors.Join(append(added.broken, err)...); err != nil {
		t.Fatal(err)
	}
	for _, problem := range drift(t, os.DirFS(".."), want) {
		t.Error(problem)
	}
	for name, text := range want {
		if !bytes.HasPrefix(text, []byte(emit.Header+"\n")) {
			t.Errorf("%s lacks the generated-code header", name)
		}
	}
}

func TestDriftIsFound(t *testing.T) {
	generated := []byte(emit.Header + "\npackage a\n")
	tree := fstest.MapFS{
		"a/fresh.go":  {Data: generated},
		"a/stale.go":  {Data: []byte(emit.Header + "\npackage b\n")},
		"a/orphan.s":  {Data: generated},
		"a/by_hand.s": {Data: []byte("// Not generated.\n")},
	}
	got := drift(t, tree, map[string][]byte{"a/fresh.go": generated, "a/stale.go": generated, "a/gone.go": generated})
	want := []string{"a/gone.go is missing: run go generate", "a/stale.go is stale: run go generate", "a/orphan.s is orphaned: delete it"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
