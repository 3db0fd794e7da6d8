package cli

import (
	"bufio"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/measure/inspection"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// An InspectionOutput holds the flags that say how a command prints an inspection.
type InspectionOutput struct {
	Page string
	Asm  bool
}

// AddFlags gives a command --asm, --json and --out.
func (o *InspectionOutput) AddFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.Asm, "asm", false, "add each line's machine code")
	AddJSONFlag(cmd)
	cmd.Flags().StringVar(&o.Page, "out", "", "write `FILE.html`, a page that links source and machine code")
}

// Check refuses a page that could not be written.
func (o *InspectionOutput) Check() error {
	switch {
	case o.Page == "":
		return nil
	case !strings.EqualFold(filepath.Ext(o.Page), ".html"):
		return exit.Usage(fmt.Errorf("--out %s is not a page: give a name that ends in .html", o.Page))
	}
	return exit.Usage(safefile.Check(o.Page))
}

// Print writes the page, the record as JSON, or else the text.
func (o *InspectionOutput) Print(cmd *cobra.Command, in *inspection.Inspection, record any) error {
	if o.Page != "" {
		page, err := in.HTML()
		if err != nil {
			return err
		}
		if err := safefile.Write(o.Page, page); err != nil {
			return err
		}
		for _, note := range paired.Sentences(in.Warnings) {
			Notef(cmd, "%s", note)
		}
		Notef(cmd, "Wrote %s.", o.Page)
	}
	switch {
	case WantsJSON(cmd):
		return printJSON(cmd, record)
	case o.Page != "":
		return nil
	}
	return Stream(cmd, func(out *bufio.Writer) error {
		_, err := out.WriteString(in.Text(o.Asm))
		return err
	})
}
