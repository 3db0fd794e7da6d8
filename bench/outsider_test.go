package bench

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/results"
)

func TestWindowsPathsKeepTheirBackslashes(t *testing.T) {
	for command, want := range map[string][]string{
		`.\solver.exe {n}`:                      {`.\solver.exe`, "{n}"},
		`"C:\Program Files\O'Neil\py.exe" a\b\`: {`C:\Program Files\O'Neil\py.exe`, `a\b\`},
		`'\\host\a b\s.exe' "c:\dir\"`:          {`\\host\a b\s.exe`, `c:\dir\`},
	} {
		if got, err := splitCommand(command, "windows"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", command, got, err)
		}
	}
}

func TestOnlySizesThatTimeStartUpAreWarnedOf(t *testing.T) {
	set := new(results.Set)
	for n, seconds := range map[int]float64{8: 0.0012, 14: 0.2} {
		set.Samples = append(set.Samples, results.Sample{Key: results.Key{Kind: results.Process, Name: "mine", N: n}, Calls: 1, Nanoseconds: 1e9 * seconds})
	}
	got := startUpWarnings(set, map[string]time.Duration{"mine": time.Millisecond})
	if len(got) != 1 || !strings.Contains(got[0], "N=8") || !strings.Contains(got[0], "mine") {
		t.Errorf("got %q", got)
	}
}

func TestCommandsAreSplitAndNotExpanded(t *testing.T) {
	programs, err := parsePrograms([]string{`c++="./a b" "x $HOME\n" 'y;z' *.go k=v`}, judge.Limits{})
	if want := []string{"./a b", `x $HOME\n`, "y;z", "*.go", "k=v"}; err != nil || programs[0].Name != "c++" || !slices.Equal(programs[0].Command, want) {
		t.Errorf("got %+v, %v", programs, err)
	}
	for _, specs := range [][]string{{"./solver"}, {"a="}, {"=x"}, {"a b=x"}, {"a/b=x"}, {"mirror=x"}, {"a=x", "a=y"}, {`a="x`}} {
		if _, err := parsePrograms(specs, judge.Limits{}); err == nil {
			t.Errorf("%q is accepted", specs)
		}
	}
}

// Any name that is accepted must come back whole from a results file.
func FuzzParsePrograms(f *testing.F) {
	for _, spec := range []string{"mine=python3 solver.py", "gcc-12=./a.out {n}", "풀이='a b'"} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		programs, err := parsePrograms([]string{spec}, judge.Limits{})
		if err != nil {
			return
		}
		key := results.Key{Kind: results.Process, Name: programs[0].Name, N: 8}
		written := results.Set{Samples: []results.Sample{{Key: key, Calls: 1, Nanoseconds: 5}}}
		if set, _, err := results.Parse(written.Format()); err != nil || set.Samples[0].Key != key {
			t.Errorf("%q comes back as %+v, %v", key.Name, set, err)
		}
	})
}
