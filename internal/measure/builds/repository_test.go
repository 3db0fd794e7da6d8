package builds

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// newRepository unpacks a file of testdata into a temporary folder, runs its comment
// there as a shell script, and goes there. The test fails if it changes anything in it.
func newRepository(t *testing.T, name string) (root string) {
	t.Helper()
	for _, tool := range []string{"git", "sh"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	archive, err := txtar.ParseFile(filepath.Join("testdata", "repositories", name+".txtar"))
	check(t, err)
	files, err := txtar.FS(archive)
	check(t, err)
	root, err = gotool.RealPath(t.TempDir())
	check(t, err)
	check(t, os.CopyFS(root, files))
	t.Chdir(root)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, who := range []string{"AUTHOR", "COMMITTER"} {
		t.Setenv("GIT_"+who+"_NAME", "test")
		t.Setenv("GIT_"+who+"_EMAIL", "test@example.com")
	}
	const helpers = `commit() { git add -A; git commit -qm "$1"; }; edit() { sed "$1" "$2" >.edit; mv .edit "$2"; };`
	shell(t, root, helpers+string(archive.Comment))
	const state = `find . -type f -exec cksum {} + | sort`
	before := shell(t, root, state)
	t.Cleanup(func() {
		if after := shell(t, root, state); after != before {
			t.Errorf("the repository was written to: it was\n%s\nand is\n%s", before, after)
		}
	})
	return root
}

func shell(t *testing.T, dir, script string) string {
	t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openPackages(t *testing.T, patterns ...string) *Folder {
	t.Helper()
	folder, err := OpenPackages(t.Context(), patterns)
	check(t, err)
	t.Cleanup(func() { folder.Close() })
	return folder
}

func contenders(t *testing.T, texts ...string) (all []Contender) {
	t.Helper()
	for _, text := range texts {
		c, err := Parse(text)
		check(t, err)
		all = append(all, c)
	}
	return all
}

// reported runs a test binary, and returns the lines that its benchmarks print after an equals sign.
func reported(t *testing.T, program, dir string) string {
	t.Helper()
	command := exec.Command(program, "-test.bench=.", "-test.benchtime=1x")
	command.Dir = dir
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var values []string
	for line := range strings.Lines(string(out)) {
		if _, value, found := strings.Cut(line, "= "); found {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return strings.Join(values, "; ")
}
