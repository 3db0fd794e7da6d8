package main

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestResultsAndVerdicts holds the whole outputs of count, merge, estimate and verify.
func TestResultsAndVerdicts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/results",
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"mask": mask},
	})
}

// measured matches a time or an amount of memory, with the padding before it, and such a figure in JSON.
var measured = regexp.MustCompile(` +<?[\d.]+ ?([nµm]?s|[KM]B)\b|(seconds|bytes|bytes_per_thread)(":) [\d.e+-]+(,\s+"peak_is_bound": true)?`)

// mask replaces the last command's output by both of its streams, without what changes from run to run.
func mask(ts *testscript.TestScript, _ bool, _ []string) {
	output := ts.ReadFile("stdout") + "(stderr)\n" + ts.ReadFile("stderr")
	fmt.Fprint(ts.Stdout(), measured.ReplaceAllString(output, `${2}${3} #`))
}
