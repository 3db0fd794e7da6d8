//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// The stand-in for Slurm runs each job at once. scripts/slurm/test.sh tries the real one.
func TestSlurmScripts(t *testing.T) {
	if !*slow {
		t.Skip("needs -slow")
	}
	for _, tool := range []string{"bash", "realpath"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip("needs " + tool)
		}
	}
	submit, err := filepath.Abs("../../scripts/slurm/submit.sh")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/slurm", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("SUBMIT", submit)
		env.Setenv("PATH", filepath.Join(env.WorkDir, "bin")+string(os.PathListSeparator)+env.Getenv("PATH"))
		return nil
	}})
}
