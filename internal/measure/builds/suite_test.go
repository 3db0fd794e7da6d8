package builds

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func skipUnlessSlow(t *testing.T) {
	t.Helper()
	if !*slow {
		t.Skip("it builds programs: give -slow")
	}
}

func suites(t *testing.T, folder *Folder, texts ...string) []*Suite {
	t.Helper()
	all, err := folder.Suites(t.Context(), contenders(t, texts...), func(string) {})
	check(t, err)
	return all
}

func wantReports(t *testing.T, suite *Suite, want ...string) {
	t.Helper()
	var got []string
	for _, p := range suite.Programs {
		got = append(got, reported(t, p.Path, p.Dir))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", suite.ImportPath, diff)
	}
}

func TestARevisionIsBuiltFromItsOwnFiles(t *testing.T) {
	skipUnlessSlow(t)
	newRepository(t, "paths")
	suite := suites(t, openPackages(t, "./repo/app"), ".,rev=HEAD", ".")[0]
	wantReports(t, suite, "old old old old old old old old ignored: new", "new new new new new new new new ignored: new")
}

func TestEachSideRunsTheRightTests(t *testing.T) {
	skipUnlessSlow(t)
	root := newRepository(t, "changes")
	folder := openPackages(t, "./...")
	got := map[string]string{}
	for _, suite := range suites(t, folder, ".,rev=HEAD", ".") {
		var words []string
		for _, p := range suite.Programs {
			if p == nil {
				words = append(words, "none")
				continue
			}
			words = append(words, reported(t, p.Path, p.Dir)+[]string{"", " (asked)", " (only change)", " (needed)"}[p.Tests])
			if p.SourceDiffers("BenchmarkIt") {
				words = append(words, "differs")
			}
			if suite.ImportPath == "m/needed" && p.SourceDiffers("BenchmarkKept") {
				t.Errorf("%s: BenchmarkKept is said to differ", suite.ImportPath)
			}
			if !within(p.Dir, root) {
				words = append(words, "stand-in")
			}
			words = append(words, p.Deleted...)
		}
		if a, b := suite.Programs[0], suite.Programs[1]; a != nil && b != nil && a.Hash == b.Hash {
			words = append(words, "one program")
		}
		got[suite.ImportPath] = strings.Join(words, ", ")
	}
	want := map[string]string{
		"m/added":     "old, new",
		"m/data":      "old new, new new",
		"m/deleted":   "old (needed), differs, stand-in, BenchmarkIt, none",
		"m/edited":    "old new, BenchmarkGone, new new",
		"m/needed":    "old (needed), differs, old, one program", // a constant's name is not in it
		"m/new":       "none, new",
		"m/onlytests": "old old (only change), differs, old new",
		"m/same":      "old old, old old, one program",
		"m/suite":     "old, new",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	data := openPackages(t, "m/data")
	wantReports(t, suites(t, data, ".,rev=HEAD,tests=own", ".")[0], "old old", "new new")
	wantReports(t, suites(t, data, ".", ".,rev=HEAD")[0], "new old", "old old")
}

func TestTheUsersModulesAndFlagsServeEveryRevision(t *testing.T) {
	skipUnlessSlow(t)
	newRepository(t, "modules")
	t.Setenv("GOFLAGS", "-tags=users '-ldflags=-X app.linked=yes'")
	suite := suites(t, openPackages(t, "./app"), ".,rev=HEAD~1", ".,rev=HEAD,tags=ours", ".")[0]
	wantReports(t, suite, "first old yes users", "second old yes users+ours", "third new yes users")
	layout, err := suite.Programs[0].Link(t.Context(), 0, Natural)
	check(t, err)
	if got := reported(t, layout, suite.Programs[0].Dir); got != "first old yes users" || sameText(layout, suite.Programs[0].Path) {
		t.Errorf("another layout reports %q, or is the same file", got)
	}
}

// The toolchain here is the real one, but the go command is told that it lies in the module cache.
func TestAPatchReachesADownloadedToolchain(t *testing.T) {
	skipUnlessSlow(t)
	root := newRepository(t, "changes")
	goroot, cache, _ := strings.Cut(strings.TrimSpace(shell(t, root, "go env GOROOT GOCACHE")), "\n")
	t.Setenv("GOMODCACHE", goroot)
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOCACHE", cache)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	folder := openPackages(t, "./same")
	folder.Patch = func(goroot string) (map[string][]byte, error) {
		_, err := os.Stat(filepath.Join(goroot, "src/testing/benchmark.go"))
		return map[string][]byte{"testing/added.go": []byte("package testing")}, err
	}
	b, err := folder.Find(t.Context(), Contender{})
	check(t, err)
	files, _, err := b.Go(t.Context(), "list", "-f", "{{.GoFiles}}", "testing")
	check(t, err)
	if !strings.Contains(string(files), "added.go") {
		t.Errorf("package testing has %s", files)
	}
}

func TestTheAssemblerReadsTheRevisionToo(t *testing.T) {
	skipUnlessSlow(t)
	if runtime.GOARCH != "amd64" {
		t.Skip("the assembly is for amd64")
	}
	newRepository(t, "native")
	wantReports(t, suites(t, openPackages(t, "./asm"), ".,rev=HEAD", ".")[0], "1 3", "2 4")
}
