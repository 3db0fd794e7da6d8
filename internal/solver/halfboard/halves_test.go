package halfboard

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// eachRung runs a subtest with the kernels of each rung that this machine can run.
func eachRung(t *testing.T, test func(t *testing.T, kernels *Kernels)) {
	t.Run("meet", func(t *testing.T) { test(t, PlainRung.Kernels) })
	t.Run("meetsimd", func(t *testing.T) {
		if reason := isa.AVX2.Missing(); reason != "" {
			t.Skip(reason)
		}
		test(t, VectorRung.Kernels)
	})
}

type square struct{ row, col int }

func (a square) attacks(b square) bool {
	return a.row == b.row || a.col == b.col || a.row-b.row == a.col-b.col || a.row-b.row == b.col-a.col
}

// Keys are ORs of squares' keys, so this settles the keys of all half boards.
func TestKeysClashExactlyWhenSquaresShareADiagonal(t *testing.T) {
	for n := 2; n <= unit.MaxN; n++ {
		h, layout := n/2, newKeyLayout(n)
		// region tells the quadrants and the arms of an odd board's cross apart.
		region := func(s square) square { return square{min(s.row/h, 1) + s.row/(n-h), min(s.col/h, 1) + s.col/(n-h)} }
		for i := range n * n {
			for j := range i {
				a, b := square{j / n, j % n}, square{i / n, i % n}
				// No queen goes at the ends of the middle row or on the lower middle column.
				unused := func(s square) bool {
					return n%2 == 1 && (s.row == h && s.col%(n-1) == 0 || s.col == h && s.row > h)
				}
				if region(a) == region(b) || a.row == b.row || a.col == b.col || unused(a) || unused(b) {
					continue
				}
				shared := layout.square[a.row][a.col] & layout.square[b.row][b.col]
				if a.row < n-h && b.row >= n-h {
					shared &= layout.tied() - 1 // all that the join sees
				}
				if (shared != 0) != a.attacks(b) {
					t.Fatalf("N=%d: squares %v and %v share the bits %#x", n, a, b, shared)
				}
			}
		}
	}
}

// searchPart finds the keys of one share of a part by placing queens on the board itself.
func searchPart(b *board, p part, share Share) (keys []uint64) {
	// Fixed queens are the squares of the middle lines whose diagonals the part avoids.
	var queens []square
	if mid := (square{b.h, b.h}); p.avoid != 0 && p.avoid == b.square[b.h][b.h] {
		queens = append(queens, mid)
	} else if p.avoid != 0 {
		for row := range b.h {
			for col := 1; col < b.n-1; col++ {
				if col != b.h && b.square[row][b.h]|b.square[b.h][col] == p.avoid && !mid.attacks(square{row, col}) && b.h-row > max(col-b.h, b.h-col) {
					queens = append(queens, square{row, b.h}, square{b.h, col})
				}
			}
		}
	}
	k := p.fewQueens()
	leftRows, rightRows := b.ofSize[k][share.Few], b.ofSize[bits.OnesCount32(p.left)+bits.OnesCount32(p.right)-k][share.Many]
	if bits.OnesCount32(p.left) > k {
		leftRows, rightRows = rightRows, leftRows
	}
	var choices [][]square
	for i := range b.h {
		row := b.h - 1 - i
		if p.south {
			row = b.n - 1 - row
		}
		var squares []square
		for j := range b.h {
			if leftRows>>i&(p.left>>j)&1 != 0 {
				squares = append(squares, square{row, b.h - 1 - j})
			}
			if rightRows>>i&(p.right>>j)&1 != 0 {
				squares = append(squares, square{row, b.n - b.h + j})
			}
		}
		if squares != nil {
			choices = append(choices, squares)
		}
	}
	var fill func(choices [][]square, key uint64)
	fill = func(choices [][]square, key uint64) {
		if len(choices) == 0 {
			keys = append(keys, key)
			return
		}
		for _, s := range choices[0] {
			if !slices.ContainsFunc(queens, s.attacks) {
				queens = append(queens, s)
				fill(choices[1:], key|b.square[s.row][s.col])
				queens = queens[:len(queens)-1]
			}
		}
	}
	fill(choices, p.add)
	return keys
}

// randomUnit draws a column set without listing them all.
func randomUnit(random *rand.Rand, n int, kind columnSet) columnSet {
	h := n / 2
	var set lineSet
	for _, col := range random.Perm(2 * h)[:h] {
		set |= 1 << col
	}
	return newColumnSet(set&(1<<h-1), set>>h) | kind
}

func TestSampledHalvesAreValidAndHaveTheRightKeys(t *testing.T) {
	eachRung(t, func(t *testing.T, kernels *Kernels) {
		for n := 12; n <= largestTestedN(); n++ {
			b, random, found := newBoard(n), rand.New(rand.NewPCG(5, uint64(n))), 0
			e := newEnumerator(b, kernels, chunkKeys)
			for _, kind := range []columnSet{0, crossed * columnSet(n%2)} {
				tops, bottoms := randomUnit(random, n, kind).halves(b, nil, nil)
				for _, parts := range [][]part{tops, bottoms} {
					p := parts[random.IntN(len(parts))]
					if len(p.shares) == 0 {
						continue
					}
					p.shares = p.shares[random.IntN(len(p.shares)):][:1]
					e.parts = []part{p}
					e.rewind()
					e.next(t.Context())
					want := searchPart(b, p, p.shares[0])
					slices.Sort(want)
					slices.Sort(e.keys)
					if !slices.Equal(e.keys, want) {
						t.Fatalf("N=%d, part %+v: %d halves, and %d by search, or their keys differ", n, p, len(e.keys), len(want))
					}
					found += len(want)
				}
			}
			if found == 0 {
				t.Errorf("N=%d: the sample has no halves, so it checks nothing", n)
			}
		}
	})
}
