package bench_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/nqueens/nqueens/bench"
	"github.com/nqueens/nqueens/variants/bitmask"
	"github.com/nqueens/nqueens/variants/unrolled"
)

func ExampleCompare() {
	comparison, err := bench.Compare(context.Background(), 12, bitmask.Count, unrolled.Count)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(comparison)
}

func TestCompareChecksEveryCall(t *testing.T) {
	calls := 0
	for want, solver := range map[string]func(int) int{
		"the other function counts 5 for N=6, not 4": func(n int) int {
			count, _ := bitmask.Count(n)
			calls++
			if calls == 40 {
				count++
			}
			return int(count)
		},
		"panic: no board": func(int) int { panic("no board") },
	} {
		if _, err := bench.Compare(t.Context(), 6, bitmask.Count, solver); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCompareTakesEveryKindOfCount(t *testing.T) {
	errTooLarge := errors.New("too large")
	narrow := func(n int) uint32 {
		count, _ := bitmask.Count(n)
		return uint32(count)
	}
	upTo5 := func(n int) (int, error) {
		if n > 5 {
			return 0, errTooLarge
		}
		return int(narrow(n)), nil
	}
	if _, err := bench.Compare(t.Context(), 6, narrow, upTo5); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

var garbage []byte

func TestCompareChargesEachFunctionItsOwnAllocations(t *testing.T) {
	const size = 1 << 16
	lean := func(n int) uint64 { return []uint64{1: 1, 4: 2}[n] }
	wasteful := func(n int) uint64 {
		garbage = make([]byte, size)
		return lean(n)
	}
	c, err := bench.Compare(t.Context(), 4, lean, wasteful, bench.WithBudget(20*time.Millisecond))
	if err != nil || math.Round(c.Other.Bytes/size) != 1 || math.Round(c.Base.Allocs) != 0 {
		t.Errorf("got %#v, %v", c, err)
	}
	if math.Abs(c.Ratio*c.Other.Seconds/c.Base.Seconds-1) > 1e-9 {
		t.Errorf("the ratio %g is not that of %+v and %+v", c.Ratio, c.Base, c.Other)
	}
}
