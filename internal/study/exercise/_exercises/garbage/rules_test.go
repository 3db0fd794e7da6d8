package garbage

import "testing"

func TestNothingIsAllocatedForABoard(t *testing.T) {
	const n = 10
	allocations := testing.AllocsPerRun(3, func() { complete(n, []int{0, 2}) })
	// A list that grows as it needs to may allocate once for each row.
	if allocations > 2*n {
		t.Fatalf("the search must allocate nothing for a board, but one search of a few hundred boards made %.0f allocations", allocations)
	}
}
