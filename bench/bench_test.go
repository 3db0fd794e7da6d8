package bench

import (
	"flag"
	"testing"

	"github.com/nqueens/nqueens/internal/bench/measure"
	"github.com/nqueens/nqueens/internal/measure/results"
	"github.com/nqueens/nqueens/internal/solver/size"
)

var sizes = flag.String("sizes", "", "board sizes, such as 8,12 (default: 8 and 12, and 14 and 16 for the quick rungs)")

func BenchmarkCount(b *testing.B) { run(b, results.Count) }

// BenchmarkControl measures one rung again. Its distance from BenchmarkCount is the noise.
func BenchmarkControl(b *testing.B) { run(b, results.Control) }

func run(b *testing.B, kind results.Kind) {
	var selection measure.Selection
	var err error
	if *sizes != "" {
		selection.Sizes, err = size.ParseList(*sizes)
		if err != nil {
			b.Fatal(err)
		}
	}
	keys, _, err := selection.Keys(results.Count)
	if err != nil {
		b.Fatal(err)
	}
	for _, key := range keys {
		if key.Kind != kind {
			continue
		}
		b.Run(key.Path(), func(b *testing.B) {
			for body := measure.Rung(key); b.Loop(); {
				if _, err := body.Time(b.Context(), 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
