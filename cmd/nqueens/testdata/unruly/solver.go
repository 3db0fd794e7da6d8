// This rung is right unless the variable UNRULY names a way to go wrong.
package trialunruly

import (
	"fmt"
	"os"
	"time"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/variants/bitmask"
)

var way = os.Getenv("UNRULY")

var Rung = backtrack.Rung{MaxN: 14, Symmetry: backtrack.NoSymmetry, Complete: complete}

func init() {
	if way == "init" {
		os.Exit(0)
	}
}

func Count(n int) (uint64, error) {
	if way == "Count" {
		return uint64(n), nil
	}
	return Rung.Solver().Count(n)
}

var found uint64

func complete(n int, prefix []int) uint64 {
	switch {
	case way == "shared":
		found = 0
		count := bitmask.Rung.Complete(n, prefix)
		found += count
		return found
	case n != 9:
	case way == "panic":
		return uint64(prefix[n])
	case way == "hang":
		time.Sleep(8 * time.Second)
		os.Exit(3)
	case way == "print":
		fmt.Println("trying", prefix)
	case way == "exit":
		os.Exit(0)
	case way == "wrong":
		return 48
	}
	return bitmask.Rung.Complete(n, prefix)
}
