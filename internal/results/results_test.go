package results

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/measure/builds"
)

var slow = flag.Bool("slow", false, "also run the checks that build benchstat")

func benchstat(t *testing.T, args ...string) string {
	t.Helper()
	if !*slow {
		t.Skip("needs -slow: it builds benchstat")
	}
	out, err := exec.Command("go", append([]string{"tool", "benchstat"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestFiguresEqualBenchstats(t *testing.T) {
	random, set := rand.New(rand.NewPCG(9, 10)), new(Set)
	keys := []Key{{Count, "base", 8}, {Count, "faster", 8}, {Count, "same", 8}}
	for range 10 {
		for i, key := range keys {
			set.Samples = append(set.Samples, Sample{key, 1, float64(1000 - 400*(i%2) + random.IntN(300))})
		}
	}
	path := filepath.Join(t.TempDir(), "results.txt")
	if err := os.WriteFile(path, set.Format(), 0o666); err != nil {
		t.Fatal(err)
	}
	out := benchstat(t, "-col", "/variant", "-format", "csv", path)
	reader := csv.NewReader(strings.NewReader(out))
	reader.FieldsPerRecord = -1
	rows, _ := reader.ReadAll()

	timings, want := set.Timings(), []string{"Count/n=8"}
	for i, key := range keys {
		want = append(want, fmt.Sprint(timings[key].Center), timings[key].PctRangeString())
		if gain := timings[key].Over(timings[keys[0]]); i > 0 {
			delta := "~"
			if gain.Significant {
				delta = fmt.Sprintf("%+.2f%%", 100*(1/gain.Ratio-1))
			}
			want = append(want, delta, fmt.Sprintf("p=%.3f n=10", gain.P))
		}
	}
	if !slices.ContainsFunc(rows, func(row []string) bool { return slices.Equal(row, want) }) {
		t.Errorf("benchstat printed\n%s\nand we have %q", out, want)
	}
}

func TestSamplesAreTooFewWhenNoGainCouldBeSignificant(t *testing.T) {
	for rounds := 1; rounds <= 6; rounds++ {
		set, slow, fast := new(Set), Key{Count, "slow", 8}, Key{Count, "fast", 8}
		for i := range rounds {
			set.Samples = append(set.Samples, Sample{slow, 1, float64(800 + i)}, Sample{fast, 1, float64(100 + i)})
		}
		timings := set.Timings()
		if gain := timings[fast].Over(timings[slow]); gain.TooFew != (rounds < 4) || gain.Significant == gain.TooFew {
			t.Errorf("%d rounds give %+v", rounds, gain)
		}
	}
}

func TestBenchstatPairsFilesOfTwoBuilds(t *testing.T) {
	var paths []string
	for _, commit := range []string{"1111111", "2222222"} {
		set := &Set{Machine: parsed.Machine, Build: []builds.Fact{{Key: "commit", Value: commit}}, Samples: parsed.Samples}
		path := filepath.Join(t.TempDir(), "results.txt")
		if err := os.WriteFile(path, set.Format(), 0o666); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	if out := benchstat(t, paths...); !strings.Contains(out, "vs base") {
		t.Errorf("benchstat printed %s", out)
	}
}
