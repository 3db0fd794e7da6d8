package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/variants"
)

type variantJSON struct {
	Name        string `json:"name"`
	Parent      string `json:"parent"`
	Idea        string `json:"idea"`
	MaxN        int    `json:"max_n"`
	Available   bool   `json:"available"`
	Unavailable string `json:"unavailable_reason,omitempty"`
}

func variantsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "variants",
		Short:   "Show the rungs of the ladder, and which this machine can run",
		Example: "  nqueens variants\n  nqueens variants --json",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				var list []variantJSON
				for _, v := range variants.All() {
					list = append(list, variantJSON{v.Name, v.Parent, v.Idea, v.MaxN, v.Available(), v.Unavailable})
				}
				return printJSON(cmd, list)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "variant\tparent\tsizes\tidea")
			for _, v := range variants.All() {
				idea := v.Idea
				if !v.Available() {
					idea += " [unavailable: " + v.Unavailable + "]"
				}
				fmt.Fprintf(table, "%s\t%s\t1-%d\t%s\n", v.Name, cmp.Or(v.Parent, "-"), v.MaxN, idea)
			}
			return failure(table.Flush())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
