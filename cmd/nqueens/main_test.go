package main

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

var slow = flag.Bool("slow", false, "also run the checks that take minutes")
var update = flag.Bool("update", false, "rewrite the golden outputs in testdata")

// TestMain puts this program on the PATH as nqueens, so the tests use it as people do.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"nqueens": main}) }

func TestScripts(t *testing.T) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			return nil
		},
		// A script says "[!slow] stop" before the part that only CI runs.
		Condition: func(name string) (bool, error) {
			if name != "slow" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return *slow, nil
		},
	})
}

type outcome struct {
	stdout, stderr string
	status         int
}

// A process is a running nqueens.
type process struct {
	*exec.Cmd
	stdout, stderr strings.Builder
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: cmd}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cmd.Process.Kill() })
	return p
}

func (p *process) wait() outcome {
	p.Wait()
	return outcome{p.stdout.String(), p.stderr.String(), p.ProcessState.ExitCode()}
}

func runIn(t *testing.T, dir, stdin string, args ...string) outcome {
	t.Helper()
	cmd := exec.Command("nqueens", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	return start(t, cmd).wait()
}

func (o outcome) isOneLine(status int, text string) bool {
	return o.status == status && o.stdout == "" && strings.Count(o.stderr, "\n") == 1 && strings.Contains(o.stderr, text)
}

func TestStandardInput(t *testing.T) {
	for _, text := range []string{"8", " +08 \r\n", "\n\n8\n", "\uFEFF8", "\xff\xfe8\x00\r\x00\n\x00"} {
		if got := runIn(t, "", text); got != (outcome{"92\n", "", 0}) {
			t.Errorf("%q: got %+v", text, got)
		}
	}
	for _, text := range []string{"", "0", "-1", "29", "8.5", "eight", strings.Repeat("1", 30), strings.Repeat("8\n", 1<<20)} {
		if got := runIn(t, "", text); !got.isOneLine(exit.StatusUsage, "board size") {
			t.Errorf("%.40q: got %+v", text, got)
		}
	}
}

func TestBadUsageGetsOneLineAndStatus2(t *testing.T) {
	dir := t.TempDir()
	for line, want := range map[string]string{
		"8":                              "try nqueens count 8",
		"cont 8":                         "see nqueens --help",
		"help cont":                      "unknown command",
		"completion zhs":                 "unexpected argument",
		"count":                          "one board size",
		"count -1":                       "-1 is out of range",
		"count 8 --variant no-such":      "choose from recursive,",
		"count 21 --variant mirror":      "use " + catalogue.Default(21).Name + " for size 21",
		"count 8 --jobs 0":               "0 jobs",
		"count 8 --jobs many":            "see nqueens count --help",
		"count 8 --checkpoint ''":        "--checkpoint is empty",
		"count 8 --checkpoint no/such":   "cannot write no/such",
		"count 8 --checkpoint .":         "not an nqueens checkpoint",
		"count 8 --shard 4/4":            "bad shard",
		"count 8 --shard 0/4 --unique":   "belongs to a whole count",
		"list 8 --format xml":            "--format: unknown value",
		"list 8 --limit 0":               "--limit 0",
		"verify --max-n 28":              "no published count",
		"verify ./solver":                "put -- before",
		"verify --":                      "no program to judge",
		"verify -- no-such-solver":       "cannot find the program",
		"verify --memory-limit 128 -- x": "with its unit",
		"bench --sizes 28":               "for size 28",
		"bench --sizes 21":               "use " + catalogue.Default(21).Name,
		"bench --count 0":                "--count 0",
		"bench --variant tables,no-such": "unknown variant",
		"bench --out no/such":            "cannot write",
		"bench --against x-y=no-such":    "cannot find the program",
		"bench --ablate --against a-b=c": "do not go together",
		"gen --package 'a;b'":            "bad package name",
		"gen --package func":             "bad package name",
		"gen --sizes 9-4":                "backwards",
		"gen --state magic":              "choose from scan,",
		"report":                         "nothing to report",
		"report gone.txt":                "cannot read gone.txt",
		"report gone.txt --out x.pdf":    "end it in .html",
		"estimate 20 --budget soon":      "--budget",
		"merge":                          "nothing to merge",
		"merge \x1b[2J":                  `\x1b[2J`,
	} {
		args, _ := shellquote.Split(line)
		if got := runIn(t, dir, "", args...); !got.isOneLine(exit.StatusUsage, want) {
			t.Errorf("nqueens %s: got %+v, want %q", line, got, want)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("refused commands left %v", left)
	}
}

func TestEndlessOutputStopsQuietlyWhenItsPipeCloses(t *testing.T) {
	for _, command := range []string{"list", "trace"} {
		cmd := exec.Command("nqueens", command, "20")
		var stderr strings.Builder
		cmd.Stderr = &stderr
		pipe, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(pipe).ReadString('\n')
		pipe.Close()
		if err := cmd.Wait(); err != nil || stderr.Len() > 0 || !strings.HasPrefix(line, "1") {
			t.Errorf("%s: printed %q, ended with %v and said %q", command, line, err, &stderr)
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if cmd.Name() != "help" && cmd.Name() != "completion" && !strings.Contains(cmd.Example, fmt.Sprint("nqueens ", cmd.Name())) {
			t.Errorf("%s has none", cmd.Name())
		}
	}
}

func TestAFullDiskIsSaidOnceWithStatus1(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close()
	for _, line := range []string{"--help", "--version", "help count", "count --help", "completion", "completion bash", "variants"} {
		var stderr strings.Builder
		cmd := exec.Command("nqueens", strings.Fields(line)...)
		cmd.Stdout, cmd.Stderr = full, &stderr
		cmd.Run()
		if got := (outcome{"", stderr.String(), cmd.ProcessState.ExitCode()}); !got.isOneLine(exit.StatusFailed, "no space") {
			t.Errorf("nqueens %s: got %+v", line, got)
		}
	}
}
