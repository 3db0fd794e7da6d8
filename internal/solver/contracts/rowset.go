package contracts

import (
	"fmt"
	"math"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
)

// checkRowSet makes a small board's sums as large as a large board's, by giving
// every cell a head start. That shows nothing of a kernel that counts elsewhere than in Ways.
func checkRowSet(rung bycolour.Rung) error {
	if largest, err := countWithHeadStart(rung, 1); err != nil || largest == 0 {
		return fmt.Errorf("%w: it does not multiply the Ways that it is given", ErrUnchecked)
	}
	// The product of two such cells fits 32 bits, and the sum of a row set does not.
	largest, err := countWithHeadStart(rung, 1<<13)
	if err == nil && largest <= math.MaxUint32 {
		return fmt.Errorf("%w: it clears the Ways that it is given", ErrUnchecked)
	}
	return err
}

// countWithHeadStart returns the largest sum of a row set, and the last that the kernel got wrong.
func countWithHeadStart(rung bycolour.Rung, start uint64) (largest uint64, fault error) {
	const n = 12
	watched := bycolour.Rung{CountRowSet: func(white, black *bycolour.Queens, weights []uint8) uint64 {
		for cell := range weights {
			white.Ways[cell], black.Ways[cell] = start, start
		}
		got := rung.CountRowSet(white, black, weights)
		var want uint64
		for cell, weight := range weights {
			want += white.Ways[cell] * black.Ways[cell] * uint64(weight)
		}
		if got != want {
			fault = fmt.Errorf("CountRowSet, on cells as full as a large board's: it returns %d, and they add up to %d", got, want)
		}
		largest = max(largest, want)
		return got
	}}
	if _, err := watched.Solver().Count(n); err != nil {
		return 0, err
	}
	return largest, fault
}
