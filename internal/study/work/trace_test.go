package work

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/verify"
)

func follow(t *testing.T, rung *catalogue.Rung, n int) []Event {
	t.Helper()
	steps, err := Follow(rung, n)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(steps)
}

// The flags and masks are worked out from the queens. They are right if they
// foretell what the twin does next.
func TestWhatIsDrawnDecidesTheNextStep(t *testing.T) {
	for _, rung := range Traceable() {
		for n := 1; n <= 7; n++ {
			events := follow(t, rung, n)
			for i, e := range events[1:] {
				before := events[i]
				if before.Last || !foretells(before, e, n) {
					t.Fatalf("%s: after\n%scomes\n%s", rung.Name, before.Text(n), e.Text(n))
				}
			}
			published, _ := verify.Published(n)
			if last := events[len(events)-1]; !last.Last || last.Solutions != published.Total {
				t.Errorf("%s at N=%d ends with %+v", rung.Name, n, last)
			}
		}
	}
}

func foretells(before, next Event, n int) bool {
	switch masks, flags := before.Masks, before.Flags; {
	case masks != nil && next.Kind == Accept:
		return next.Row == masks.Row && next.Col == bits.TrailingZeros32(masks.Free)+1
	case masks != nil:
		return next.Kind != Reject && masks.Free == 0
	case flags != nil && (next.Kind == Accept || next.Kind == Reject):
		row, col := next.Row-1, next.Col-1
		isSet := map[string]bool{column: flags.Cols[col], diagonal: flags.Diag[col-row+n-1], antidiagonal: flags.Anti[col+row]}
		if next.Kind == Reject {
			return isSet[next.Attacker.Line]
		}
		return !isSet[column] && !isSet[diagonal] && !isSet[antidiagonal]
	}
	return true
}

func TestFlagsAndMasksAreDrawnBelowTheBoard(t *testing.T) {
	for name, want := range map[string]string{
		"tables": `2. Try row 2, column 1: rejected. The flag of its column is set, by the queen in row 1.
    Q . . .
    x . . .
    . . . .
    . . . .

   [1]0 0 0        cols
    0 0[0]1 0 0 0  diag, by col-row
    1[0]0 0 0 0 0  anti, by col+row

`,
		"bitmask": `2. Take the lowest free square: row 2, column 3.
    Q . . .
    . . Q .
    . . . .
    . . . .

    1 0 1 0  cols
    0 0 1 1  diag
    0 1 0 0  anti
    0 0 0 0  free in row 3

`,
	} {
		rung, _ := catalogue.Lookup(name)
		if got := follow(t, rung, 4)[1].Text(4); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestARungWithoutATwinIsNeitherTracedNorCounted(t *testing.T) {
	own := *catalogue.Standard
	own.Name, own.Twin = "mine", nil
	if _, err := Follow(&own, 4); err == nil || !strings.Contains(err.Error(), catalogue.Standard.Name) {
		t.Errorf("got %v", err)
	}
	w, err := Count(t.Context(), &own, 4, 4)
	if err != nil || w.Search != nil || w.Tallies != nil || !strings.Contains(w.Skipped, "no twin") {
		t.Errorf("got %+v, %v", w, err)
	}
}
