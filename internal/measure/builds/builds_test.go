package builds

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
		"D,tests=own,cpu=2":              {Name: "D,tests=own,cpu=2", Subject: "D", OwnTests: true, CPU: 2},
		"D,env=A=,env=GODEBUG=a=1,b=2":   {Name: "D,env=A=,env=GODEBUG=a=1,b=2", Subject: "D", Env: []string{"A=", "GODEBUG=a=1,b=2"}},
	} {
		if got, err := Parse(text); !cmp.Equal(got, want) || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "a,b", "a,", "a,pgo", "a,tags=x,pgo", "a,pgo=yes", "a,goamd64=v9", "a,rev=", "a,rev=x,rev=y", "a,cc=gcc", "a,tags=x;y", "a,gcflags=B", "a,rev=x\ny",
		"a,tests=mine", "a,cpu=0", "a,cpu=1,2", "a,env=A", "a,env=A=1,env=A=2", "a,env=GOAMD64=v3", "a,env=A=1,cpuu=2"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestOurFlagsKeepTheUsers(t *testing.T) {
	user := splitGoFlags(`-tags=a,b '--ldflags=-X m.v=1' -gcflags=all=-N -gcflags=std=-l`)
	for _, test := range []struct{ got, want []string }{
		{[]string{user.withTags("c")}, []string{"-tags=a,b,c"}},
		{user.withLinkerFlags("-s"), []string{"-ldflags=-s", "-ldflags=-X m.v=1 -s"}},
		{user.withCompilerFlags("-B", "m/..."), []string{"-gcflags=m/...=-B", "-gcflags=m/...=-N -B"}},
		{user.withCompilerFlags("all=-B", "m/..."), []string{"-gcflags=all=-B", "-gcflags=all=-N -B", "-gcflags=std=-l -B"}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
