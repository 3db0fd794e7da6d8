package inspection

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A Contrast sets another inspection beside one.
type Contrast struct {
	Other *Inspection
	Speed paired.Finding // with Other as the base
}

// SideBySide returns the first inspection. If there is a second, it times the two in pairs, and keeps that beside the first.
func SideBySide(ctx context.Context, sides []*Inspection) (*Inspection, error) {
	if len(sides) == 1 {
		return sides[0], nil
	}
	in, other := sides[0], sides[1]
	// The place of the code alone can be worth this precision.
	speed, warnings, err := gobench.Pair(ctx, other.entry, in.entry, paired.Terms{Budget: 3 * time.Second, Precision: 0.03})
	in.Against = &Contrast{other, speed}
	in.Warnings = slices.Concat(in.Warnings, other.Warnings, warnings)
	return in, err
}

// Sides returns the inspection, and the other side if it has one.
func (in *Inspection) Sides() []*Inspection {
	if in.Against == nil {
		return []*Inspection{in}
	}
	return []*Inspection{in, in.Against.Other}
}

// Reason says in one sentence whether there is a gain, and what kind. Work here is instructions.
func (in *Inspection) Reason() string {
	other, speed := in.Against.Other, in.Against.Speed
	for _, warning := range in.Warnings {
		if warning.Kind == paired.Unjudged {
			return "No gain can be judged. " + warning.String()
		}
	}
	hasTotals := in.Totals != nil && other.Totals != nil && in.Totals.Source == other.Totals.Source && !in.stopsTimer && !other.stopsTimer
	var opening string
	switch speed.Verdict {
	case paired.Faster:
		opening = fmt.Sprintf("%s is %s faster than %s", in.Name, spell.Times(speed.Ratio), other.Name)
	case paired.Slower:
		opening = fmt.Sprintf("There is no gain: %s is %s slower than %s", in.Name, spell.Times(1/speed.Ratio), other.Name)
	default:
		opening = fmt.Sprintf("No gain is shown: %s has %.2f to %.2f times the speed of %s", in.Name, speed.Low, speed.High, other.Name)
		if !hasTotals {
			return opening + "."
		}
		return fmt.Sprintf("%s, with %s.", opening, compared(in.Totals.Instructions, other.Totals.Instructions, "instructions"))
	}
	if !hasTotals {
		return opening + ", but without the instructions of the timed work, nothing here tells whether its amount or its speed differs."
	}

	amount, pace := "less work", "faster"
	if speed.Verdict == paired.Slower {
		amount, pace = "more work", "more slowly"
	}
	work := compared(in.Totals.Instructions, other.Totals.Instructions, "instructions")
	// Time is instructions times the time for each. This is the part of its change that the instructions explain.
	explained := math.Log(float64(other.Totals.Instructions/in.Totals.Instructions)) / math.Log(speed.Ratio)
	const sameWork = 0.05 // the largest change in the instructions that is still called so
	switch {
	case explained >= 2.0/3:
		return fmt.Sprintf("%s, because it does %s: it runs %s.", opening, amount, work)
	case math.Abs(float64(in.Totals.Instructions/other.Totals.Instructions)-1) <= sameWork:
		return fmt.Sprintf("%s, because it does the same work %s: it runs %s. %s", opening, pace, work, in.causeOfPace())
	case explained > 0:
		return fmt.Sprintf("%s, because it does %s, with %s, and also does it %s. %s", opening, amount, work, pace, in.causeOfPace())
	}
	return fmt.Sprintf("%s, although it runs %s, because it runs them %s. %s", opening, work, pace, in.causeOfPace())
}

// causeOfPace is a sentence about a figure that may explain why each instruction takes another time.
func (in *Inspection) causeOfPace() string {
	const (
		clearChange = 1.3
		// A misprediction costs the time of dozens of instructions, so rarer ones than this explain nothing.
		instructionsPerMiss = 1000
		// A real CPU learns this many branches by heart when an operation is repeated.
		learnable = 10_000
	)
	other := in.Against.Other
	winner, loser := in, other
	if in.Against.Speed.Verdict == paired.Slower {
		winner, loser = loser, winner
	}
	won, lost := winner.Totals, loser.Totals
	missesMore := lost.Mispredicts > clearChange*won.Mispredicts && instructionsPerMiss*lost.Mispredicts > lost.Instructions
	misses := compared(in.Totals.Mispredicts, other.Totals.Mispredicts, "mispredictions")
	switch {
	case missesMore && lost.Source == Hardware:
		return "It has " + misses + "."
	case loser.Allocations > clearChange*winner.Allocations+0.5:
		return "It has " + compared(in.Allocations, other.Allocations, "allocations") + "."
	case missesMore && lost.Mispredicts > learnable && float64(lost.Mispredicts)*mispredictSeconds < loser.Timings[0].CPU:
		return "Valgrind's model gives it " + misses + ", but only hardware counters could show whether that is the cause."
	}
	return "The cause is not measured here. It may be caches, branches, slow instructions or the place of the code."
}

// compared spells one figure beside another, such as "1.20x fewer instructions".
func compared(own, other Mean, noun string) string {
	switch change := Change(own, other); change {
	case "same":
		return "as many " + noun
	case "-":
		return fmt.Sprintf("%s %s against %s", own, noun, other)
	default:
		return change + " " + noun
	}
}
