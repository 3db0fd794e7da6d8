package paired

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A Row is one contender in a Table.
type Row struct {
	Name    string
	Cost    Cost     // of one operation
	Finding *Finding // nil for the base
}

// Table lays out a comparison for a terminal. The column of times has the given heading, such as "a count".
func Table(operation string, rows []Row) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "  contender\t%s\tratio\t95%% interval\tverdict\tallocations\tbytes\n", operation)
	for _, row := range rows {
		judged := "\t\tthe base"
		if f := row.Finding; f != nil {
			judged = fmt.Sprintf("%s\t%s to %s\t%s", RatioText(f.Ratio), RatioText(f.Low), RatioText(f.High), f.Words())
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\n", row.Name, spell.Duration(row.Cost.Seconds), judged,
			wholeText(row.Cost.Allocs), wholeText(row.Cost.Bytes))
	}
	table.Flush()
	return out.String()
}

func wholeText(mean float64) string { return spell.Count(uint64(mean + 0.5)) }
