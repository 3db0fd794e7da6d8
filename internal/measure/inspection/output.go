package inspection

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// An Output holds the flags that say how a command prints an inspection.
type Output struct {
	Page      string
	Asm, JSON bool
}

// AddFlags gives a command --asm, --json and --out.
func (o *Output) AddFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.Asm, "asm", false, "add each line's machine code")
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&o.Page, "out", "", "write `FILE.html`, a page that links source and machine code")
}

// Check refuses a page that could not be written.
func (o *Output) Check() error {
	switch {
	case o.Page == "":
		return nil
	case !strings.EqualFold(filepath.Ext(o.Page), ".html"):
		return exit.Usage(fmt.Errorf("--out %s is not a page: give a name that ends in .html", o.Page))
	}
	return exit.Usage(safefile.Check(o.Page))
}

// Print writes the page, the JSON or else the text.
func (o *Output) Print(cmd *cobra.Command, in *Inspection) error {
	if o.Page != "" {
		if err := o.writePage(cmd, in); err != nil {
			return err
		}
	}
	switch {
	case o.JSON:
		return cli.PrintJSON(cmd, in.Record(o.Asm))
	case o.Page != "":
		return nil
	}
	return cli.Stream(cmd, func(out *bufio.Writer) error {
		_, err := out.WriteString(in.Text(o.Asm))
		return err
	})
}

func (o *Output) writePage(cmd *cobra.Command, in *Inspection) error {
	page, err := in.HTML()
	if err != nil {
		return err
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if err := safefile.Write(o.Page, page); err != nil {
		return err
	}
	for _, note := range in.Notes {
		cli.Notef(cmd, "%s", note)
	}
	cli.Notef(cmd, "Wrote %s.", o.Page)
	return nil
}
