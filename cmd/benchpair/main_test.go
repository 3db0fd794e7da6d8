package main

import (
	"flag"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var slow = flag.Bool("slow", false, "also run the checks that build programs")

// TestMain puts this program on the PATH as benchpair, so the tests use it as people do.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"benchpair": main}) }

func TestScripts(t *testing.T) {
	if !*slow {
		t.Skip("they build programs: give -slow")
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "GOCACHE="+strings.TrimSpace(string(cache)), "GOPATH="+env.WorkDir+"/.gopath", "GOPROXY=off", "GOTOOLCHAIN=local",
			"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
		return nil
	}})
}
