package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/cli"
	"github.com/nqueens/nqueens/internal/sys/spell"
	"github.com/nqueens/nqueens/variants"
)

func variantsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "variants",
		Short:   "Show the rungs of the ladder, and which this machine can run",
		Example: "  nqueens variants\n  nqueens variants --json",
		Args:    cli.NoArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all := variants.All()
			return cli.Print(cmd, variantRecords(all), variantTable(all))
		},
	}
	cli.AddJSONFlag(cmd)
	return cmd
}

type variantRecord struct {
	Name        string `json:"name"`
	Parent      string `json:"parent"`
	Idea        string `json:"idea"`
	MaxN        int    `json:"max_n"`
	Available   bool   `json:"available"`
	Unavailable string `json:"unavailable_reason,omitempty"`
}

func variantRecords(all []variants.Variant) (records []variantRecord) {
	for _, v := range all {
		records = append(records, variantRecord{v.Name, v.Parent, v.Idea, v.MaxN, v.Available(), v.Unavailable})
	}
	return records
}

func variantTable(all []variants.Variant) string {
	table := spell.NewTable(spell.Left("variant"), spell.Left("parent"), spell.Left("sizes"), spell.Left("idea"))
	for _, v := range all {
		if !v.Available() {
			v.Idea += " [unavailable: " + v.Unavailable + "]"
		}
		table.Add(v.Name, cmp.Or(v.Parent, "-"), fmt.Sprint("1-", v.MaxN), v.Idea)
	}
	return table.Text()
}
