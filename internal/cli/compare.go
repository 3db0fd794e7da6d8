package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// CompareFlags is the front end of every command that compares: its flags, its output and its exit status.
type CompareFlags struct {
	Out string

	terms             paired.Terms
	layouts, markdown bool
}

// Register adds the flags to a command. The default budget is given in words.
func (f *CompareFlags) Register(cmd *cobra.Command, defaultBudget string) {
	set := cmd.Flags()
	ParsedFlag(cmd, &f.terms.Budget, paired.ParseBudget, "budget", "", "the `time` to measure for, once built (default "+defaultBudget+")")
	ParsedFlag(cmd, &f.terms.Precision, paired.ParsePrecision, "precision", "1%", "the largest `difference` that counts as the same")
	ParsedFlag(cmd, &f.terms.Gate.Allowed, paired.ParseLimit, "fail-if-slower", "", "exit with 1 if a contender takes over `P%` more time than the base, and with 3 if that stays open")
	set.BoolVar(&f.terms.Gate.Allocations, "fail-if-allocates", false, "exit with 1 if a contender makes more allocations than the base")
	set.BoolVar(&f.layouts, "layouts", false, "link each round anew, and vary the functions' alignment too, so that no luck is called a gain")
	set.StringVar(&f.Out, "out", "", "write the samples to `FILE`, in the Go benchmark format")
	AddJSONFlag(cmd)
	set.BoolVar(&f.markdown, "markdown", false, "print Markdown, for a pull request or a job's page")
}

// A Comparer is a way of timing. After an interrupt it may return the results so far, beside the error.
type Comparer func(context.Context, paired.Request) (*paired.Comparison, error)

// Run refuses bad flags, compares the contenders, and prints what was found.
// If asJSON is set, it may add keys of the command's own.
func (f *CompareFlags) Run(cmd *cobra.Command, contenders []string, compare Comparer, asJSON func(paired.Summary) any) error {
	if WantsJSON(cmd) && f.markdown {
		return exit.Usage(errors.New("--json does not go with --markdown: leave one out"))
	}
	if f.Out != "" {
		if err := safefile.Check(f.Out); err != nil {
			return exit.Usage(err)
		}
	}
	f.terms.Gate.Time = cmd.Flags().Changed("fail-if-slower")
	display := StageDisplay{Command: cmd}
	c, err := compare(cmd.Context(), paired.Request{Contenders: contenders, Terms: f.terms, Layouts: f.layouts, Note: display.Note, Progress: display.Progress})
	display.Clear()
	if err != nil {
		if c != nil && c.Results != nil && IsInterrupt(cmd.Context(), err) {
			c.Unfinished = true
			f.print(cmd, c, asJSON) // the interrupt is the error to report
		}
		return err
	}
	// The file comes first: a closed pipe must not cost the samples.
	var saveErr error
	if f.Out != "" && c.Samples != nil {
		saveErr = exit.Failure(safefile.Write(f.Out, c.Samples))
	} else if f.Out != "" {
		Notef(cmd, "Nothing was timed, so %s was not written.", f.Out)
	}
	return cmp.Or(f.print(cmd, c, asJSON), saveErr, c.Check())
}

func (f *CompareFlags) print(cmd *cobra.Command, c *paired.Comparison, asJSON func(paired.Summary) any) error {
	switch {
	case f.markdown:
		return PrintText(cmd, c.Markdown())
	case !WantsJSON(cmd):
		return PrintText(cmd, c.Text())
	}
	Notef(cmd, "%s", strings.Join(c.Remarks(), " "))
	if asJSON == nil {
		return printJSON(cmd, c.Summary())
	}
	return printJSON(cmd, asJSON(c.Summary()))
}
