package inspection

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nqueens/nqueens/internal/measure/paired"
)

// MarshalJSON writes the nearest whole number.
func (m Mean) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "%.0f", float64(m)), nil }

// A Record is an inspection in the form of its JSON.
type Record struct {
	Variant      string       `json:"variant"`
	Totals       *Totals      `json:"totals"`
	ParentTotals *Totals      `json:"parent_totals"`
	Allocations  float64      `json:"allocations"`
	Bytes        Mean         `json:"allocated_bytes"`
	BoundsChecks int          `json:"bounds_checks"`
	Samples      int64        `json:"samples"`
	SetUpSamples int64        `json:"set_up_samples"`
	Timings      []Timing     `json:"timings"`
	Notes        []string     `json:"notes"`
	Lines        []RecordLine `json:"lines"`
	*RecordSpeed              // only the other side has one
	Against      *Record      `json:"against,omitempty"`
}

// A RecordLine is a line, with the fractions that its runs and allocations may have.
type RecordLine struct {
	Line
	Allocations float64 `json:"allocations"`
	MeanRuns    float64 `json:"mean_runs,omitempty"`
}

// A RecordSpeed is the speed of one side beside the other's, and the reason for it.
type RecordSpeed struct {
	paired.Interval
	Verdict paired.Verdict `json:"verdict"`
	Reason  string         `json:"reason"`
}

// Record returns every line that has a figure or an instruction, hot or not, in the order of the
// files, with or without its machine code.
func (in *Inspection) Record(withCode bool) Record {
	record := Record{
		Variant: in.Name,
		Totals:  in.Totals, ParentTotals: in.ParentTotals, Allocations: float64(in.Allocations), Bytes: in.Bytes, Timings: in.Timings,
		Samples: in.Samples, SetUpSamples: in.SetUpSamples, Notes: in.Notes(), Lines: []RecordLine{},
	}
	record.BoundsChecks, _ = in.boundsChecks()
	for _, line := range linesOf(in.Functions) {
		shown := RecordLine{Line: *line, Allocations: float64(line.Allocations)}
		if !withCode {
			shown.Code = nil
		}
		if line.Runs != nil && math.Mod(float64(*line.Runs), 1) != 0 {
			shown.MeanRuns = float64(*line.Runs)
		}
		if line.Runs != nil || line.ran() || line.Code != nil || line.BoundsChecks > 0 || line.Escapes != nil {
			record.Lines = append(record.Lines, shown)
		}
	}
	slices.SortFunc(record.Lines, func(a, b RecordLine) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Number, b.Number)) })
	if c := in.Against; c != nil {
		record.Against = new(c.Other.Record(withCode))
		record.Against.RecordSpeed = &RecordSpeed{c.Speed.Interval, c.Speed.Verdict, in.Reason()}
	}
	return record
}
