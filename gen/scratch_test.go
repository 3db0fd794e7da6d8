package main

import (
	"bytes"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// careless is a generator that reads by relative paths, and writes over source in each way that a mistake would.
const careless = `package main

import (
	"os"
	"runtime"
)

func main() {
	for os.Getenv("HANG") != "" {
	}
	template, _ := os.ReadFile("generator/rows.tmpl")
	neighbour, _ := os.ReadFile("../other/solver.go")
	os.WriteFile(os.Args[1]+"/rows.go", append(template, neighbour...), 0o666)
	_, source, _, _ := runtime.Caller(0)
	for _, path := range []string{"solver.go", "../other/solver.go", os.Getenv("PWD") + "/doc.go", "linked.txt", source} {
		os.WriteFile(path, []byte("lost"), 0o666)
	}
}
`

func TestAGeneratorHarmsNoSourceAndIsNamedIfItHangs(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	tree := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod": "module checkout\n", "notes.txt": "mine", "variants/other/solver.go": "// the neighbour\n",
		"variants/mine/doc.go": "package mine\n", "variants/mine/solver.go": "package mine\n",
		"variants/mine/generator/main.go": careless, "variants/mine/generator/rows.tmpl": "package mine\n\n",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	f := folder{t.TempDir(), "mine"}
	if err := os.CopyFS(f.root, tree); err != nil {
		t.Fatal(err)
	}
	os.Symlink(filepath.Join(f.root, "notes.txt"), filepath.Join(f.dir(), "linked.txt")) // where the system allows links
	var notes strings.Builder
	log.SetOutput(&notes)
	defer log.SetOutput(os.Stderr)

	if err := f.regenerate(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := string(f.generated()["rows.go"]); !strings.HasSuffix(got, "\npackage mine\n\n// the neighbour\n") {
		t.Errorf("rows.go is %q", got)
	}
	for name, file := range tree {
		if got, _ := os.ReadFile(filepath.Join(f.root, name)); !bytes.Equal(got, file.Data) {
			t.Errorf("%s is now %q", name, got)
		}
	}
	if !strings.Contains(notes.String(), "variants/mine/generator wrote solver.go into its working directory") {
		t.Errorf("the notes are %q", &notes)
	}

	t.Setenv("HANG", "yes")
	t.Setenv(limitVariable, "10ms")
	if err := f.regenerate(t.Context()); err == nil || !strings.HasPrefix(err.Error(), "variants/mine/generator did not finish in 10ms") {
		t.Errorf("a hang gives %v", err)
	}
}
