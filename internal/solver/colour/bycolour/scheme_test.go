package bycolour_test

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/internal/solver/unit"
	teaching "github.com/nqueens/nqueens/variants/colour"
	"github.com/nqueens/nqueens/variants/colourjoin"
	"github.com/nqueens/nqueens/variants/colourshift"
)

var slow = flag.Bool("slow", false, "also run the checks that take minutes")

// largestN is the size up to which the tests go through all units.
func largestN() int {
	if *slow {
		return unit.MaxBigN
	}
	return 20
}

// A split is the rows and the columns of the white queens. Bit i is line i of the board.
type split struct{ rows, columns uint32 }

func linesOf(even, odd bycolour.Set) (lines uint32) {
	for i := range 16 {
		lines |= uint32(even>>i&1)<<(2*i) | uint32(odd>>i&1)<<(2*i+1)
	}
	return lines
}

// boards yields the units of both schemes, for each size up to the given one at which they differ.
func boards(largest int) iter.Seq2[int, *bycolour.Units] {
	return func(yield func(int, *bycolour.Units) bool) {
		for n := 1; n <= largest; n++ {
			if !yield(n, bycolour.NewUnits(unit.Colours, n)) || n%2 == 0 && !yield(n, bycolour.NewUnits(unit.Shapes, n)) {
				return
			}
		}
	}
}

// rowSets returns the weight of each of a unit's row sets.
func rowSets(u bycolour.Unit) map[uint32]uint64 {
	weights := map[uint32]uint64{}
	for at := u.From; at <= u.To; at++ {
		lead := u.Move(bycolour.Odd, u.Lead, at)
		for _, partner := range u.Partners {
			partner = u.Move(bycolour.Even, partner, at)
			weights[linesOf(partner, lead)] += u.RowWeight(lead, partner)
		}
	}
	return weights
}

// orbit returns the distinct images of a split under the board's symmetries, in order.
func (s split) orbit(n int) []split {
	var images []split
	for range 4 {
		s.rows, s.columns = s.columns, s.rows // a transposition
		images = append(images, s)
		s.columns = bits.Reverse32(s.columns) >> (32 - n) // a mirror
		if n%2 == 0 {
			s.rows, s.columns = s.rows^(1<<n-1), s.columns^(1<<n-1) // which swaps the colours
		}
		images = append(images, s)
	}
	slices.SortFunc(images, func(a, b split) int {
		return slices.Compare([]uint32{a.rows, a.columns}, []uint32{b.rows, b.columns})
	})
	return slices.Compact(images)
}

// The splits of an orbit have equally many solutions, so their weights must add up to its size.
func TestTheWeightsOfEachOrbitAddUpToItsSize(t *testing.T) {
	for n, units := range boards(12) {
		weights := map[split]uint64{}
		for index := range units.Len() {
			u := units.At(index)
			cells := u.CellsOf(u.Lead)
			for rows, weight := range rowSets(u) {
				for even, evenColumns := range u.Columns[bycolour.Even][:cells.Kept[bycolour.Even]] {
					for odd, oddColumns := range u.Columns[bycolour.Odd][:cells.Kept[bycolour.Odd]] {
						s := split{rows, linesOf(evenColumns, oddColumns)}
						weights[s.orbit(n)[0]] += weight * cells.Weight(even, odd)
					}
				}
			}
		}
		for s, weight := range weights {
			if size := len(s.orbit(n)); weight != uint64(size) {
				t.Fatalf("N=%d: the orbit of %b has %d splits, and weighs %d", n, s, size, weight)
			}
		}
	}
}

func binomial(n, k int) uint64 {
	ways := uint64(1)
	for i := range k {
		ways = ways * uint64(n-i) / uint64(i+1)
	}
	return ways
}

// A weigher adds up the weights of a lead's cells, and remembers the sums.
type weigher map[[2]int]uint64

func (w weigher) cellWeights(u bycolour.Unit) uint64 {
	key := [2]int{u.Queens[bycolour.Even], int(u.Lead)}
	sum, known := w[key]
	if known {
		return sum
	}
	cells := u.CellsOf(u.Lead)
	// All ordinary sets weigh alike, and so do all ties. These are the first of each, and their number.
	kinds := func(p bycolour.Parity) [2][2]int {
		return [2][2]int{{0, cells.Ordinary[p]}, {cells.Ordinary[p], cells.Kept[p] - cells.Ordinary[p]}}
	}
	for _, even := range kinds(bycolour.Even) {
		for _, odd := range kinds(bycolour.Odd) {
			sum += cells.Weight(even[0], odd[0]) * uint64(even[1]*odd[1])
		}
	}
	w[key] = sum
	return sum
}

func TestTheWeightsAddUpToAllSplits(t *testing.T) {
	for n, units := range boards(largestN()) {
		var got, want uint64
		for evenQueens := n % 2; evenQueens <= (n+1)/2; evenQueens++ {
			rowSets := binomial((n+1)/2, evenQueens) * binomial(n/2, evenQueens-n%2)
			want += rowSets * rowSets // there are as many cells
		}
		w := weigher{}
		for index := range units.Len() {
			u := units.At(index)
			ofCells := w.cellWeights(u) * uint64(u.Path.Len())
			for _, partner := range u.Partners {
				got += u.RowWeight(u.Lead, partner) * ofCells
			}
		}
		if got != want {
			t.Errorf("N=%d: the weights add up to %d, and there are %d splits", n, got, want)
		}
	}
}

// describe returns the number of a board's units, a digest of their rows and weights, and for a small board one of their counts.
func describe(t *testing.T, rung join.Rung, n int) string {
	units, w, digest := bycolour.NewUnits(rung.Solver().Scheme, n), weigher{}, sha256.New()
	var layout, counts []byte
	for index := range units.Len() {
		u := units.At(index)
		layout = binary.BigEndian.AppendUint16(layout[:0], uint16(u.Lead))
		layout = binary.BigEndian.AppendUint64(layout, w.cellWeights(u))
		if u.SharesShapes() {
			layout = append(layout, byte(u.From), byte(u.To))
		}
		for _, partner := range u.Partners {
			layout = binary.BigEndian.AppendUint16(layout, uint16(partner))
			layout = append(layout, byte(u.RowWeight(u.Lead, partner)))
		}
		digest.Write(layout)
	}
	line := fmt.Sprintf("n %d units %d layout %.8x", n, units.Len(), digest.Sum(nil))
	if n > 16 {
		return line
	}
	work := rung.Solver().Split(n).NewWorker()
	for index := range units.Len() {
		count, err := work(t.Context(), index)
		if err != nil {
			t.Fatal(err)
		}
		counts = binary.BigEndian.AppendUint64(counts, count)
	}
	return fmt.Sprintf("%s counts %.8x", line, sha256.Sum256(counts))
}

// Checkpoints depend on the scheme. If this fails, give the new split a new name, and leave the fixture alone.
func TestTheSchemeNeverChanges(t *testing.T) {
	for _, rung := range []join.Rung{colourjoin.Rung, colourshift.Rung} {
		scheme := rung.Solver().Scheme
		fixture, err := os.ReadFile("testdata/" + string(scheme) + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range strings.Split(string(fixture), "\n")[:largestN()] {
			if got := describe(t, rung, i+1); got != strings.TrimSpace(want) {
				t.Errorf("%s: got %s, want %s", scheme, got, want)
			}
		}
	}
}

// lastUnit returns a worker, and the unit with the most cells of a board's first run.
func lastUnit(rung bycolour.Rung, n int) (unit.Worker, int) {
	return rung.Solver().Split(n).NewWorker(), len(bycolour.NewUnits(unit.Colours, n).At(0).Paths) - 1
}

func TestRandomPiecesAverageToTheCount(t *testing.T) {
	const pieces = 6000
	for n, units := range boards(12) {
		want := map[int]float64{11: 2680, 12: 14200}[n]
		if want == 0 {
			continue
		}
		random := rand.New(rand.NewPCG(1, 2))
		var mean, meanSquare float64
		for range pieces {
			piece, scale := units.RandomPiece(random)
			total := scale * float64(bycolour.CountUnit(t.Context(), teaching.Rung, piece))
			mean, meanSquare = mean+total/pieces, meanSquare+total*total/pieces
		}
		if standardError := math.Sqrt((meanSquare - mean*mean) / pieces); math.Abs(mean-want) > 3*standardError || standardError > want/8 {
			t.Errorf("N=%d: the pieces average %.0f ± %.0f, want %.0f", n, mean, standardError, want)
		}
	}
}

func TestAWarmSearchAllocatesNothing(t *testing.T) {
	work, index := lastUnit(teaching.Rung, 12)
	ctx := t.Context()
	// The average is rounded down, so a stray allocation by the runtime does not count.
	if allocations := testing.AllocsPerRun(5, func() { work(ctx, index) }); allocations > 0 {
		t.Errorf("a unit allocates %v times in each count after its first", allocations)
	}
}

func TestASearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rowSets := 0
	cancelling := bycolour.Rung{CountRowSet: func(white, black *bycolour.Queens, weights []uint8) uint64 {
		cancel()
		rowSets++
		count := teaching.Rung.CountRowSet(white, black, weights)
		if slices.Max(white.Ways) > 0 {
			t.Error("the search went on")
		}
		return count
	}}
	work, index := lastUnit(cancelling, 16)
	if _, err := work(ctx, index); !errors.Is(err, context.Canceled) || rowSets != 1 {
		t.Errorf("got %v after %d row sets", err, rowSets)
	}
}
