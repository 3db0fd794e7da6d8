package inspection

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/sys/spell"
)

// A Comparison sets another inspection beside one.
type Comparison struct {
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
	speed, warnings, err := gobench.Pair(ctx, other.entry(), in.entry(), paired.Terms{Budget: 3 * time.Second, Precision: 0.03})
	in.Against = &Comparison{other, speed}
	in.Warnings = append(in.Warnings, other.Warnings...)
	for _, text := range warnings {
		in.Warn(paired.Advice, "%s", text)
	}
	return in, err
}

func (in *Inspection) entry() gobench.Entry {
	return gobench.Entry{Benchmark: in.program.Benchmark(in.subject.Benchmark), Label: in.Name}
}

// sides returns the inspection, and the other side if it has one.
func (in *Inspection) sides() []*Inspection {
	if in.Against == nil {
		return []*Inspection{in}
	}
	return []*Inspection{in, in.Against.Other}
}

// reason says in one sentence whether there is a gain, and what kind. Work here is instructions.
func (in *Inspection) reason() string {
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
	switch {
	case explained >= 2.0/3:
		return fmt.Sprintf("%s, because it does %s: it runs %s.", opening, amount, work)
	case explained > 1.0/3:
		return fmt.Sprintf("%s, because it does %s, with %s, and also does it %s, %s.", opening, amount, work, pace, in.causeOfPace())
	}
	return fmt.Sprintf("%s, because it does the same work %s: it runs %s, %s.", opening, pace, work, in.causeOfPace())
}

// causeOfPace names a figure that may explain why each instruction takes another time.
func (in *Inspection) causeOfPace() string {
	const (
		clearChange = 1.3
		// A misprediction costs the time of dozens of instructions, so rarer ones than this explain nothing.
		instructionsPerMiss = 1000
	)
	winner, loser := in, in.Against.Other
	if in.Against.Speed.Verdict == paired.Slower {
		winner, loser = loser, winner
	}
	won, lost := winner.Totals, loser.Totals
	switch {
	case lost.Mispredicts > clearChange*won.Mispredicts && instructionsPerMiss*lost.Mispredicts > lost.Instructions:
		return "with " + compared(in.Totals.Mispredicts, in.Against.Other.Totals.Mispredicts, "mispredictions")
	case loser.allocations() > clearChange*winner.allocations():
		return "with " + compared(in.allocations(), in.Against.Other.allocations(), "allocations")
	}
	return "for a cause that is not counted here, such as caches, slow instructions or the place of the code"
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
