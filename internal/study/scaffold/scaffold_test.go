package scaffold

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/emit"
)

func checkout(t *testing.T, files map[string]string) string {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree["variants/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestEveryRungIsCopiedAsEditableCodeWithItsTests(t *testing.T) {
	const root = "../../.."
	for _, parent := range catalogue.All() {
		if parent.Added {
			continue
		}
		draft, err := Copy(root, "trialcopy", parent.Name)
		if err != nil {
			t.Fatal(err)
		}
		originals, _ := filepath.Glob(filepath.Join(root, "variants", parent.Name, "[^._]*.*[os]"))
		for _, original := range originals {
			name := filepath.Base(original)
			text := string(draft.files[name])
			if text == "" || strings.Contains(text, emit.Header) || strings.Contains(text, "\npackage "+parent.Name+"\n") {
				t.Errorf("the copy of %s has a %s that starts %.80q", parent.Name, name, text)
			}
		}
		if hasTwin := draft.files["twin/solver.go"] != nil; hasTwin != (parent.Needs != nil) {
			t.Errorf("the copy of %s has a twin: %v", parent.Name, hasTwin)
		}
	}
}

func TestACopyIsAPackageOfItsOwn(t *testing.T) {
	const variants = `"` + emit.Module + "/variants/"
	root := checkout(t, map[string]string{
		"mine/doc.go":       "package mine\n",
		"mine/solver.go":    "\uFEFF// Not package mine.\r\npackage mine\r\n\r\nvar mine = R{Scheme: \"mine-1\"}\r\n",
		"mine/more.go":      emit.Header + "\r\n\r\npackage mine\r\n",
		"mine/more_test.go": "package mine_test\n\nimport " + variants + "mine\"\n",
		"mine/.#solver.go":  "an editor's lock",
	})
	draft, err := Copy(root, "next", "mine")
	if err != nil {
		t.Fatal(err)
	}
	delete(draft.files, "doc.go")
	got := map[string]string{}
	for name, text := range draft.files {
		got[name] = string(text)
	}
	want := map[string]string{
		"solver.go":    "// Not package mine.\npackage next\n\nvar mine = R{Scheme: \"next-1\"}\n",
		"more.go":      "package next\n",
		"more_test.go": "package next_test\n\nimport mine " + variants + "next\"\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsDueForGoGenerateShowsWithoutRunningIt(t *testing.T) {
	program := &fstest.MapFile{Data: []byte("package main\n")}
	header, _ := emit.GeneratorHeader(fstest.MapFS{"main.go": program})
	tree := fstest.MapFS{"variants/bitmask/generator/main.go": program, "variants/bitmask/rows.go": {Data: []byte(header + "\n")}}
	if err := checkGenerated(tree); err != nil {
		t.Errorf("a fresh checkout gives %v", err)
	}
	tree["variants/bitmask/generator/rows.tmpl"] = &fstest.MapFile{Data: []byte("more")}
	if err := checkGenerated(tree); err == nil || !strings.HasPrefix(err.Error(), "variants/bitmask has code from an older state") {
		t.Errorf("a changed generator gives %v", err)
	}
}

func TestRefusals(t *testing.T) {
	root := checkout(t, map[string]string{
		"mine/solver.go": "package mine\n", "Shout/solver.go": "package shout\n", "torn/solver.go": "package torn\nfunc {",
	})
	for want, cases := range map[string][][2]string{
		"use only a to z":       {{"", "mine"}, {"Fast", "mine"}, {"2fast", "mine"}, {"look-ahead", "mine"}, {"../up", "mine"}, {"a_test", "mine"}, {"é", "mine"}},
		"at most 32":            {{strings.Repeat("a", 33), "mine"}},
		"reserved":              {{"func", "mine"}, {"main", "mine"}, {"testdata", "mine"}, {"all", "mine"}, {"textbook", "mine"}, {"nul", "mine"}, {"com1", "mine"}},
		"taken":                 {{"mine", "mine"}, {"shout", "mine"}, {"bitmask", "mine"}},
		"unknown variant":       {{"next", "gone"}, {"next", "../variants/mine"}, {"next", "m*"}},
		"variants/torn/solver.": {{"next", "torn"}},
	} {
		for _, c := range cases {
			err := checkFree(root, c[0])
			if err == nil {
				_, err = Copy(root, c[0], c[1])
			}
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q from %q: got %v, want %q", c[0], c[1], err, want)
			}
		}
	}
}

func TestAnInterruptedWriteLeavesNothing(t *testing.T) {
	root := checkout(t, map[string]string{"mine/solver.go": "package mine\n"})
	draft, err := Copy(root, "next", "mine")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err = draft.Write(ctx, root)
	if _, statErr := os.Stat(filepath.Join(root, "variants", "next")); err == nil || statErr == nil {
		t.Errorf("Write returned %v, and the folder gives %v", err, statErr)
	}
}
