package judge

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/counting"
)

// faultyFlag makes the test binary act as a learner's program, with the fault named after it.
const faultyFlag = "-be-faulty"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == faultyFlag {
		var n int
		fmt.Scan(&n)
		printFaulty(os.Args[2], n)
		return
	}
	m.Run()
}

// printFaulty prints a count, with any fault that is one of printing.
func printFaulty(fault string, n int) {
	count := faultyCount(fault, n)
	switch {
	case fault == "chatty":
		fmt.Printf("Größe (1-14)? %d×%[1]d\n%s解: %d\n", n, strings.Repeat(". Q . .\n", n*n*n*20), count)
	case fault == "timed":
		fmt.Printf("%d\nTook 12 ms\n", count)
	case fault == "csv":
		fmt.Printf("%d,%d\n", n, count)
	case fault == "silent":
	case fault == "quits-from-7" && n >= 7:
		os.Exit(1)
	case fault == "varies-from-8" && n >= 7: // as a race may, it repeats its first wrong answer
		fmt.Println(count + 1 + int64((n-7)*os.Getpid()))
	case fault == "on-stderr":
		fmt.Fprintln(os.Stderr, count)
	case fault == "needs-argument", fault == "from-four" && n < 4:
		fmt.Println("give a proper size")
		os.Exit(1)
	default:
		fmt.Println(count)
	}
}

// faultyCount is a real search, with one real mistake in it.
func faultyCount(fault string, n int) int64 {
	switch fault {
	case "n-minus-1":
		n--
	case "n-plus-1":
		n++
	case "n-unread":
		n = 6
	case "no-undo", "one-mark-kept", "wrapping-flags":
		return countWithFlags(fault, n)
	case "overflow-8":
		return int64(int8(faultyCount("none", n)))
	case "wrong-at-7":
		return faultyCount("none", n) + int64(min(n%7, 1)^1)
	case "total-lost":
		return 0
	case "overflow-32":
		total, _ := nqueens.Count(context.Background(), n)
		return int64(int32(total))
	}
	queens := make([]int, 32)
	if fault == "fixed-array" {
		queens = make([]int, 6)
	}
	var search func(row int) int64
	try := func(row, from, to int) (count int64) {
		for col := from; col < to && (fault != "first-solution" || count == 0); col++ {
			safe := true
			for earlier, other := range queens[:row] {
				falling, rising := col-other == row-earlier && fault != "no-diagonals", other-col == row-earlier && fault != "no-diagonals"
				safe = safe && (other != col || fault == "no-columns") && !falling && (!rising || fault == "one-diagonal")
			}
			queens[row] = col
			if safe {
				count += search(row + 1)
			}
		}
		return count
	}
	search = func(row int) int64 {
		switch {
		case fault == "n-1-missed" && row == 1 && n == 1:
			return 0 // the first row is a special case that never tests for the end
		case row == n:
			return 1
		}
		return try(row, 0, n)
	}
	switch fault {
	case "middle-doubled":
		return 2 * try(0, 0, (n+1)/2)
	case "middle-dropped":
		return 2 * try(0, 0, n/2)
	case "half":
		return try(0, 0, (n+1)/2)
	case "double":
		return 2 * search(0)
	case "unique":
		unique, _ := counting.Unique(context.Background(), n, big.NewInt(search(0)))
		return unique.Int64()
	case "division-by-zero":
		return search(0) / int64(min(max(7-n, 0), 1))
	case "last-column-unused":
		return try(0, 0, n-1)
	}
	return search(0)
}

// countWithFlags is a search that marks columns and diagonals, with one real mistake in it.
func countWithFlags(fault string, n int) int64 {
	diagonals := 2 * n
	if fault == "wrapping-flags" {
		diagonals = 9 // enough for N=5
	}
	column, falling, rising := make([]bool, n), make([]bool, diagonals), make([]bool, diagonals)
	var search func(row int) int64
	search = func(row int) (count int64) {
		if row == n {
			return 1
		}
		for col := range n {
			c, f, r := &column[col], &falling[(row-col+n)%diagonals], &rising[(row+col)%diagonals]
			if *c || *f || *r {
				continue
			}
			*c, *f, *r = true, true, true
			count += search(row + 1)
			if fault != "no-undo" {
				*c, *f, *r = false, false, fault == "one-mark-kept"
			}
		}
		return count
	}
	return search(0)
}
