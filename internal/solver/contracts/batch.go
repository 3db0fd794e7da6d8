package contracts

import (
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/internal/solver/backtrack"
	"github.com/nqueens/nqueens/internal/solver/batch"
)

// step tries every length of a batch, from empty to full. A step may order
// its boards as it likes, and drop dead ones, but must keep every solution.
func (c *checker) step(step batch.Step) {
	for _, n := range []int{5, 17, 28} {
		parent, child := nearlyFullBoards(n, c.random), nearlyFullBoards(n, c.random)
		for length := range batch.Size + 1 {
			from, children := c.random.IntN(batch.Size), c.random.IntN(batch.Size)
			c.begin("%d boards of size %d from index %d", length, n, from)
			tryStep(step, n, parent, child, from, from+length, children)
		}
	}
}

func tryStep(step batch.Step, n int, parent, child *batch.Boards, from, to, children int) {
	newParent, newChild := *parent, *child
	parentEnd, childEnd := step(&newParent, &newChild, from, to, children, 1<<n-1)
	if parentEnd < from || parentEnd > to || childEnd < children || childEnd > children+to-from {
		failf("it returns the lengths %d and %d, which cannot be", parentEnd, childEnd)
	}
	if !startAlike(parent, &newParent, from) || !startAlike(child, &newChild, children) {
		failf("it changes boards below those that it was given")
	}
	if slices.Contains(newParent.Free[from:parentEnd], 0) || slices.Contains(newChild.Free[children:childEnd], 0) {
		failf("it keeps a board with no free square")
	}
	want := solutionsIn(n, parent, from, to)
	got := solutionsIn(n, &newParent, from, parentEnd) + solutionsIn(n, &newChild, children, childEnd)
	if got != want {
		failf("the boards had %d solutions, and have %d after it", want, got)
	}
}

func startAlike(a, b *batch.Boards, length int) bool {
	return slices.Equal(a.Cols[:length], b.Cols[:length]) && slices.Equal(a.Diag[:length], b.Diag[:length]) &&
		slices.Equal(a.Anti[:length], b.Anti[:length]) && slices.Equal(a.Free[:length], b.Free[:length])
}

// nearlyFullBoards returns boards with two or three columns left, whose solutions are quick to count.
func nearlyFullBoards(n int, random *rand.Rand) *batch.Boards {
	all := uint32(1)<<n - 1
	sparse := func() uint32 { return random.Uint32() & random.Uint32() }
	b := new(batch.Boards)
	for i := range b.Free {
		for b.Free[i] == 0 {
			a := backtrack.Attacks{Cols: all, Diag: sparse(), Anti: sparse() & all}
			for _, col := range random.Perm(n)[:2+random.IntN(2)] {
				a.Cols &^= 1 << col
			}
			b.Cols[i], b.Diag[i], b.Anti[i], b.Free[i] = a.Cols, a.Diag, a.Anti, a.Free(n)&^sparse()
		}
	}
	return b
}

func solutionsIn(n int, b *batch.Boards, from, to int) (count int) {
	for i := from; i < to; i++ {
		count += solutions(n, backtrack.Attacks{Cols: b.Cols[i], Diag: b.Diag[i], Anti: b.Anti[i]}, b.Free[i])
	}
	return count
}

// solutions counts the ways to finish a board whose next queen stands on one of the free squares.
func solutions(n int, attacks backtrack.Attacks, free uint32) (count int) {
	if attacks.Cols == 1<<n-1 {
		return 1
	}
	for ; free != 0; free &= free - 1 {
		next := attacks.After(free & -free)
		count += solutions(n, next, next.Free(n))
	}
	return count
}
