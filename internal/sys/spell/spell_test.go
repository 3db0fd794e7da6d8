package spell_test

import (
	"math"
	"testing"
	"time"

	"golang.org/x/perf/benchunit"

	"github.com/nqueens/nqueens/internal/sys/spell"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{spell.Count(0), "0"},
		{spell.Count(999), "999"},
		{spell.Count(-123456), "-123,456"},
		{spell.Count(uint64(math.MaxUint64)), "18,446,744,073,709,551,615"},
		{spell.Mean(0.1), "0.1"},
		{spell.Mean(12.345), "12.3"},
		{spell.Mean(1234.5), "1,235"},
		{spell.Times(1), "1.00x"},
		{spell.Times(9.996), "10.0x"},
		{spell.Times(12345.6), "12346x"},
		{spell.Ratio(0.99987), "0.9999"},
		{spell.Ratio(0.012345), "0.01235"},
		{spell.Percent(0.125, 1), "12.5%"},
		{spell.Percent(0.07, -1), "7%"},
		{spell.Bytes(1000), "1,000 B"},
		{spell.Bytes(128 << 20), "128 MB"},
		{spell.Bytes(1<<30 - 1), "1 GB"},
		{spell.Bytes(1536), "1.5 KB"},
		{spell.Duration(0), "0.000s"},
		{spell.Duration(0.99999), "1.000s"},
		{spell.Duration(12345), "12345s"},
		{spell.RoughDuration(0.25), "250 ms"},
		{spell.RoughDuration(1e11), "3168.8 years"},
		{spell.FlagDuration(2 * time.Hour), "2h"},
		{spell.FlagDuration(90 * time.Second), "1m30s"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestDurationsHaveBenchstatsDigits(t *testing.T) {
	for seconds := 2e-10; seconds < 999; seconds *= 1.037 {
		if got, want := spell.Duration(seconds), benchunit.Scale(seconds, benchunit.Decimal)+"s"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTables(t *testing.T) {
	table := spell.NewTable(spell.Left("name"), spell.Column{Heading: "time", Right: true, Width: 6}, spell.Left("note"))
	table.Add("a|<b>", "1.5µs", "two\nlines")
	table.Add("c", "2s")
	titled := spell.Table{Title: "N=8", Columns: []spell.Column{{}}, Rows: [][]string{{"a"}}, Notes: []string{"A note."}, Indent: "  "}
	for _, c := range [][2]string{
		{table.Text(), "name     time  note\na|<b>   1.5µs  two lines\nc          2s\n"},
		{titled.Text(), "N=8\n  a\n  A note.\n"},
		{table.Line("d", "3s"), "d      3s\n"},
		{table.Markdown(), "| name | time | note |\n| --- | ---: | --- |\n| a\\|\\<b\\> | 1.5µs | two lines |\n| c | 2s |\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got\n%swant\n%s", c[0], c[1])
		}
	}
}
