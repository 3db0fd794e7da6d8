package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/sys/child"
	"github.com/nqueens/nqueens/internal/sys/exit"
)

// actions has what the command "tool do ACTION" does.
var actions = map[string]func(*cobra.Command) error{
	"succeed":   func(cmd *cobra.Command) error { return printJSON(cmd, map[string]string{"a": "<b>"}) },
	"fail":      func(*cobra.Command) error { return errors.New("two\nlines \x1b[2J") },
	"undecided": func(*cobra.Command) error { return exit.Usage(exit.With(exit.StatusUndecided, errors.New("open"))) },
	"full":      func(*cobra.Command) error { return exit.Usage(fmt.Errorf("disk%.0w", syscall.ENOSPC)) },
	"heed":      func(cmd *cobra.Command) error { awaitInterrupt(cmd); return cmd.Context().Err() },
	"swallow":   func(cmd *cobra.Command) error { awaitInterrupt(cmd); return nil },
	"block":     func(cmd *cobra.Command) error { awaitInterrupt(cmd); select {} },
	"stream": func(cmd *cobra.Command) error {
		return Stream(cmd, func(out *bufio.Writer) (err error) {
			for err == nil {
				_, err = out.WriteString("ready\n")
			}
			return err
		})
	},
}

func awaitInterrupt(cmd *cobra.Command) {
	PrintText(cmd, "ready\n")
	<-cmd.Context().Done()
}

// TestMain lets a test start this program as the command "tool".
func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_TOOL") == "" {
		m.Run()
		return
	}
	do := &cobra.Command{Use: "do", Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		if err := RefuseTogether(cmd, "jobs", "out"); err != nil {
			return err
		}
		return actions[args[0]](cmd)
	}}
	do.Flags().Int("jobs", 1, "")
	do.Flags().String("out", "", "")
	root := &cobra.Command{Use: "tool", Args: NoCommand, RunE: ShowHelp}
	root.AddCommand(do)
	os.Exit(Run(root))
}

// runTool runs a command line, calls meanwhile if it is not nil, and returns the status and all that was not read by then.
func runTool(t *testing.T, line string, meanwhile func(tool *child.Process, printed io.Closer)) string {
	var stderr strings.Builder
	args := append(os.Args[:1:1], strings.Fields(line)...)
	printed, pipe, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer printed.Close()
	tool, err := child.Command{Args: args, Env: []string{"BE_THE_TOOL=1"}, Stdout: pipe, Stderr: &stderr}.Start(t.Context())
	pipe.Close()
	if err != nil {
		t.Fatal(err)
	}
	defer tool.Stop()
	if meanwhile != nil {
		io.ReadFull(printed, make([]byte, len("ready\n")))
		meanwhile(tool, printed)
	}
	stdout, _ := io.ReadAll(printed)
	status := tool.Wait().Status
	return fmt.Sprintf("%d|%s|%s", status, stdout, &stderr)
}

func TestAnErrorIsOneLineWithItsStatus(t *testing.T) {
	for line, want := range map[string]string{
		"do succeed":                  "0|{\n  \"a\": \"<b>\"\n}\n|",
		"do fail":                     `1||tool: two\nlines \x1b[2J`,
		"do full":                     "1||tool: disk",
		"do undecided":                "3||tool: open",
		"do":                          "2||tool: accepts 1 arg(s), received 0",
		"dp":                          `2||tool: unknown command "dp": see tool --help`,
		"help dp":                     `2||tool: unknown command "dp": see tool --help`,
		"completion zhs":              `2||tool: unexpected argument "zhs": see tool completion --help`,
		"do succeed --job 2":          "2||tool: unknown flag: --job: see tool do --help",
		"do succeed --jobs many":      `2||tool: invalid argument "many" for --jobs (invalid syntax): see tool do --help`,
		"do succeed --out=":           "2||tool: --out is empty: give it a value or leave it out",
		"do succeed --out a --jobs 2": "2||tool: --jobs and --out do not go together: leave one out",
	} {
		if got := strings.TrimSuffix(runTool(t, line, nil), "\n"); got != want {
			t.Errorf("tool %s: got %q, want %q", line, got, want)
		}
	}
}

func TestAnInterruptedCommandNeverSucceeds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("sends a signal")
	}
	for _, action := range []string{"heed", "swallow", "block"} {
		got := runTool(t, "do "+action, func(tool *child.Process, _ io.Closer) { tool.Signal(syscall.SIGTERM) })
		// A command that is ended by force says nothing.
		if got != "130||tool: interrupted\n" && got != "130||" {
			t.Errorf("%s: got %q", action, got)
		}
	}
}

func TestAStreamEndsQuietlyWhenItsReaderHasHadEnough(t *testing.T) {
	if got := runTool(t, "do stream", func(_ *child.Process, printed io.Closer) { printed.Close() }); got != "0||" {
		t.Errorf("got %q", got)
	}
}
