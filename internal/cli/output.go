package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/input"
)

// IsTerminal reports whether a file is a terminal.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// AddJSONFlag gives a command the flag --json.
func AddJSONFlag(cmd *cobra.Command) { cmd.Flags().Bool("json", false, "print JSON") }

// WantsJSON reports whether a command was given --json.
func WantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json") // a command without the flag prints text
	return wanted
}

// Print writes a result to standard output: its record with --json, and otherwise its text.
func Print(cmd *cobra.Command, record any, text string) error {
	if WantsJSON(cmd) {
		return printJSON(cmd, record)
	}
	return PrintText(cmd, text)
}

// PrintText writes a result that ends in a newline.
func PrintText(cmd *cobra.Command, result string) error {
	_, err := fmt.Fprint(cmd.OutOrStdout(), result)
	return exit.Failure(err)
}

func printJSON(cmd *cobra.Command, result any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return exit.Failure(encoder.Encode(result))
}

// Notef writes a line of diagnostics to standard error.
func Notef(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), input.Printable(fmt.Sprintf(format, args...)))
}

// Stream runs write, whose output may have no end. A reader that has seen
// enough and closes the pipe is no error.
func Stream(cmd *cobra.Command, write func(*bufio.Writer) error) error {
	defer ExitOnInterrupt(cmd.Context())()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // so that the write fails, and the process lives
	out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	err := write(out)
	if err == nil {
		err = out.Flush()
	}
	if isClosedPipe(err) {
		return nil
	}
	return exit.Failure(err)
}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // Windows' names for it
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}
