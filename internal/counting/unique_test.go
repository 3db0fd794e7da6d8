package counting_test

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"github.com/nqueens/nqueens/internal/counting"
	"github.com/nqueens/nqueens/verify"
)

func TestCountsMatchThePublishedOnes(t *testing.T) {
	for n := 1; n <= 18; n++ {
		want, _ := verify.Published(n)
		got := verify.Counts{Total: want.Total}
		var err error
		got.HalfTurn, got.QuarterTurn, err = counting.Unchanged(t.Context(), n)
		if err != nil {
			t.Fatal(err)
		}
		unique, err := counting.Unique(t.Context(), n, new(big.Int).SetUint64(want.Total))
		if err != nil {
			t.Fatal(err)
		}
		got.Unique = unique.Uint64()
		if got != want {
			t.Errorf("N=%d: got %+v, want %+v", n, got, want)
		}
	}
}

func TestAnImpossibleTotalIsRefused(t *testing.T) {
	if got, err := counting.Unique(t.Context(), 8, big.NewInt(93)); err == nil {
		t.Errorf("got %d and no error", got)
	}
}

func TestATotalPast64Bits(t *testing.T) {
	more := new(big.Int).Lsh(big.NewInt(1), 70)
	got, err := counting.Unique(t.Context(), 8, more.Add(more, big.NewInt(92)))
	if want := "147573952589676412940"; err != nil || got.String() != want { // 2^67 + 12
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := counting.Unique(ctx, 30, new(big.Int)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
