package builds

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

var slow = flag.Bool("slow", false, "also run the checks that build programs")

// The scripts of cmd/benchpair check the builds of other people's repositories.
func TestAProgramKnowsItsSource(t *testing.T) {
	if !*slow {
		t.Skip("it builds programs: give -slow")
	}
	checkout, err := gotool.Checkout(t.Context())
	if err != nil {
		t.Skip(err)
	}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	cache, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "CHECKOUT="+checkout, "GOMODCACHE="+modules, "GOCACHE="+filepath.Join(env.WorkDir, "another-name"))
		return os.Symlink(cache, env.Getenv("GOCACHE"))
	}})
}

func TestContendersAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Contender{
		" tables , GCFLAGS = -N -l\r\n":  {Name: "tables,gcflags=-N -l", Subject: "tables", GCFlags: "-N -l"},
		"meet,tags=purego,b,pgo=on":      {Name: "meet,tags=purego,b,pgo=on", Subject: "meet", Tags: "purego,b", PGO: "on"},
		"x,gcflags=-d=a=1,b=2,rev=a/b~1": {Name: "x,gcflags=-d=a=1,b=2,rev=a/b~1", Subject: "x", GCFlags: "-d=a=1,b=2", Rev: "a/b~1"},
		"D/a=1,b=2,rev=:/fix":            {Name: "D/a=1,b=2,rev=:/fix", Subject: "D/a=1,b=2", Rev: ":/fix"},
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "a,b", "a,", "a,pgo", "a,tags=x,pgo", "a,pgo=yes", "a,goamd64=v9", "a,rev=", "a,rev=x,rev=y", "a,cc=gcc", "a,tags=x;y", "a,gcflags=B", "a,rev=x\ny"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestCompilerFlagsReachTheWholeModule(t *testing.T) {
	for flags, want := range map[string]string{"-B -l": "-gcflags=m/...=-B -l", "all=-B": "-gcflags=all=-B"} {
		if got := (Contender{GCFlags: flags}).arguments("m/..."); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q", flags, got)
		}
	}
}
