package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
		return writeRecipes(env.WorkDir)
	}})
}

// writeRecipes saves the shell steps that the manual shows, so that the scripts run just those.
func writeRecipes(dir string) error {
	manual, err := os.ReadFile("../../docs/benchpair.md")
	if err != nil {
		return err
	}
	for name, pattern := range map[string]string{"workflow.sh": `(?m)^ +run: (benchpair .*)`, "bisect.sh": "(?s)```sh\n(git bisect .*?)```"} {
		steps := regexp.MustCompile(pattern).FindSubmatch(manual)
		if steps == nil {
			return fmt.Errorf("the manual has nothing for %s", name)
		}
		if err := os.WriteFile(filepath.Join(dir, name), steps[1], 0o666); err != nil {
			return err
		}
	}
	return nil
}
