package builds

import (
	"path/filepath"
	"strings"
	"testing"
)

// These tests ask only what a build would read, so they compile nothing.

func TestARevisionHasItsOwnTextAtEveryPath(t *testing.T) {
	root := newRepository(t, "paths")
	b, err := openPackages(t, "./repo/app").Find(t.Context(), Contender{Rev: "HEAD"})
	check(t, err)
	for path, want := range map[string]string{
		"repo/absolute/a.go": "old", "shortcut/l.go": "old", "repo/sub/s.go": "old",
		"repo/app/through.go": "old", "repo/app/moved.go": "old", "repo/app/assumed.go": "old",
		"repo/app/embedded.txt": "old", "repo/app/renamed.go": "old",
		"repo/app/ignored.go": "new", "repo/app/untracked.go": "does not exist",
	} {
		text, err := b.ReadFile(filepath.Join(root, path))
		if err != nil {
			text = []byte(err.Error())
		}
		if !strings.Contains(string(text), want) {
			t.Errorf("%s is not %s:\n%s", path, want, text)
		}
	}
}

func TestARevisionFromBeforeGoModBorrowsIt(t *testing.T) {
	newRepository(t, "modules")
	b, err := openPackages(t, "./app").Find(t.Context(), Contender{Rev: "HEAD~1"})
	if err != nil || b.Package.ImportPath != "app" {
		t.Errorf("got %+v, %v", b, err)
	}
	for rev, want := range map[string]string{"HEAD~1": "run git fetch --unshallow (", "origin/trunk": "--unshallow origin trunk:refs/remotes/origin/trunk"} {
		if _, err := MergeBase(t.Context(), ".git/shallow", rev); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s in a shallow clone: got %v", rev, err)
		}
	}
}

func TestOnlyPackagesWithBenchmarksArePlannedAndTheyShareTests(t *testing.T) {
	root := newRepository(t, "changes")
	sides, _, err := openPackages(t, "./...").findSides(t.Context(), contenders(t, ".,rev=HEAD", "."))
	check(t, err)
	plans, err := planSuites(sides)
	check(t, err)
	var got []string
	for _, p := range plans {
		got = append(got, strings.TrimPrefix(p.importPath, "m/"))
		if p.importPath != "m/edited" {
			continue
		}
		shared := p.buildOf(p.parts[1], SharedTests)
		code, _ := shared.ReadFile(filepath.Join(root, "edited/code.go"))
		tests, _ := shared.ReadFile(filepath.Join(root, "edited/edited_test.go"))
		if !strings.Contains(string(code), `"old"`) || !strings.Contains(string(tests), `"new"`) || shared.files.has(filepath.Join(root, "edited/gone_test.go")) {
			t.Errorf("the base has\n%s\n%s", code, tests)
		}
	}
	if want := "added data deleted edited needed new onlytests same suite"; strings.Join(got, " ") != want {
		t.Errorf("planned %q", got)
	}
}

func TestCThatNoOverlayReachesIsRefused(t *testing.T) {
	newRepository(t, "native")
	t.Setenv("CGO_ENABLED", "1")
	_, err := openPackages(t, "./c").Find(t.Context(), Contender{Rev: "HEAD"})
	if err == nil || !strings.Contains(err.Error(), "v.h differs") {
		t.Errorf("got %v", err)
	}
}
