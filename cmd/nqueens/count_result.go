package main

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/judge"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// countResult is what count and merge print.
type countResult struct {
	N       int    `json:"n"`
	Count   string `json:"count"`
	Variant string `json:"variant,omitempty"`
	// With Unique, Count is the unique solutions and Total all of them.
	Unique  bool        `json:"unique,omitempty"`
	Total   string      `json:"total,omitempty"`
	Partial bool        `json:"partial,omitempty"`
	Shard   string      `json:"shard,omitempty"`
	Scheme  unit.Scheme `json:"scheme,omitempty"`

	// suspect says where the fault lies if the sum turns out to be wrong, and what to do.
	suspect string
}

// print prints the count, and then fails if it contradicts a published one.
func (r countResult) print(cmd *cobra.Command, sum *big.Int, unique, asJSON bool) error {
	r.Count = sum.String()
	wrong := judge.CheckTotal(r.N, sum)
	if r.Partial {
		wrong = judge.CheckPart(r.N, sum)
	}
	if unique {
		count, err := counting.Unique(cmd.Context(), r.N, sum)
		if want, known := judge.Published(r.N); known && err != nil && wrong != nil {
			// Most wrong totals give no whole number to print.
			wrong = fmt.Errorf("%w, of which %d are unique", wrong, want.Unique)
		}
		if err != nil {
			return cmp.Or(r.blame(wrong), err)
		}
		r.Unique, r.Total, r.Count = true, sum.String(), count.String()
		if wrongUnique := judge.CheckUnique(r.N, count); wrong == nil {
			wrong = wrongUnique
		} else if wrongUnique != nil {
			wrong = fmt.Errorf("%w; %w", wrongUnique, wrong)
		}
	}
	if asJSON {
		return cmp.Or(cli.PrintJSON(cmd, r), r.blame(wrong))
	}
	return cmp.Or(cli.PrintLine(cmd, r.Count), r.blame(wrong))
}

func (r countResult) blame(wrong error) error {
	if wrong == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", wrong, r.suspect)
}

// suspectRung is the advice for a wrong result that only the named rung can have caused.
func suspectRung(name string, n int) string {
	command := "nqueens verify --variant " + name
	if _, known := judge.Published(n); known {
		command += fmt.Sprint(" --max-n ", n)
	}
	return fmt.Sprintf("%s is wrong, and %s looks for the cause", name, command)
}
