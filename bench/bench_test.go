package bench

import (
	"flag"
	"slices"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/internal/results"
	"github.com/nqueens/nqueens/internal/timing"
)

var sizes = flag.String("sizes", "", "board sizes, such as 8,12 (default: 8 and 12, and 14 and 16 for the quick rungs)")

func BenchmarkCount(b *testing.B) { run(b, results.Count) }

// BenchmarkControl measures one rung again. Its distance from BenchmarkCount is the noise.
func BenchmarkControl(b *testing.B) { run(b, results.Control) }

func run(b *testing.B, kind results.Kind) {
	var chosen Options
	var err error
	if *sizes != "" {
		chosen.Sizes, err = counting.ParseSizeList(*sizes)
		if err != nil {
			b.Fatal(err)
		}
	}
	keys, _, err := chosen.keys(results.Count)
	if err != nil {
		b.Fatal(err)
	}
	for _, key := range keys {
		if key.Kind != kind {
			continue
		}
		b.Run(key.Path(), func(b *testing.B) {
			want := timing.Published(key.N)
			options := []nqueens.Option{nqueens.WithVariant(key.Name), nqueens.WithJobs(1)}
			for b.Loop() {
				if got, err := nqueens.Count(b.Context(), key.N, options...); err != nil || got != want {
					b.Fatalf("got %d and %v, want %d", got, err, want)
				}
			}
		})
	}
}

func TestOnlyDefaultSizesAreSkipped(t *testing.T) {
	textbook := catalogue.Textbook.Name
	slow := results.Key{Kind: results.Count, Name: textbook, N: 16}
	keys, skipped, _ := Options{}.keys(results.Count)
	if slices.Contains(keys, slow) || !slices.Contains(skipped, omission{Name: textbook, N: 16}) || keys[0].Name != textbook {
		t.Errorf("by default: %v, skipping %v", keys, skipped)
	}
	keys, _, _ = Options{Variants: []string{textbook}, Sizes: []int{16}}.keys(results.Count)
	if keys[0] != slow || keys[len(keys)-1].Kind != results.Control {
		t.Errorf("on request: %v", keys)
	}
}
