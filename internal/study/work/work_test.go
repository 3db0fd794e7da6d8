package work

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/solver/isa"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

func work(t *testing.T, name string, n int) Work {
	t.Helper()
	v, _ := catalogue.Lookup(name)
	w, err := Count(t.Context(), v, n, v.QuickN)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWorkCounts(t *testing.T) {
	tree := []uint64{1, 8, 42, 140, 344, 568, 550, 312, 92}
	half := []uint64{1, 4, 21, 70, 172, 284, 275, 156, 46}
	for name, want := range map[string]unit.Search{
		"recursive": {NodesPerRow: tree, SquaresTried: 15720, Comparisons: 46752}, "iterative": {NodesPerRow: tree, SquaresTried: 15720, Comparisons: 46752}, "tables": {NodesPerRow: tree, SquaresTried: 15720, Comparisons: 0},
		"bitmask": {NodesPerRow: tree, SquaresTried: 2056, Comparisons: 0}, "unrolled": {NodesPerRow: tree, SquaresTried: 2056, Comparisons: 0}, "mirror": {NodesPerRow: half, SquaresTried: 1028, Comparisons: 0}, "branchless": {NodesPerRow: half, SquaresTried: 1028, Comparisons: 0},
	} {
		if diff := cmp.Diff(&want, work(t, name, 8).Search); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if diff := cmp.Diff(&unit.Search{NodesPerRow: []uint64{1, 4, 6, 4, 2}, SquaresTried: 60, Comparisons: 84}, work(t, "recursive", 4).Search); diff != "" {
		t.Error(diff)
	}
	if w := work(t, "recursive", 20); w.Skipped == "" || w.Search != nil {
		t.Errorf("N=20 gives %+v", w)
	}
}

func TestBothJoiningRungsDoTheSameWork(t *testing.T) {
	if reason := isa.AVX2.Missing(); reason != "" {
		t.Skip(reason)
	}
	if got, want := work(t, "meetsimd", 14).Tallies, work(t, "meet", 14).Tallies; got == nil || !cmp.Equal(got, want) {
		t.Errorf("meetsimd %+v, meet %+v", got, want)
	}
}

func TestTraceAgreesWithTheRulesAndTheCounts(t *testing.T) {
	const n = 8
	events := follow(t, catalogue.Textbook, n)
	kinds, compared := map[Kind]int{}, 0
	for i, e := range events {
		kinds[e.Kind]++
		compared += e.Compared
		if e.Last != (i == len(events)-1) {
			t.Fatalf("step %d is mistaken about the end", e.Step)
		}
		if a := e.Attacker; a != nil {
			slope := map[string]int{"column": 0, "diagonal": 1, "antidiagonal": -1}[a.Line]
			if e.Queens[a.Row-1] != a.Col || a.Col+slope*(e.Row-a.Row) != e.Col {
				t.Fatalf("%+v does not attack in %+v", *a, e)
			}
		}
	}
	if diff := cmp.Diff(map[Kind]int{Accept: 2056, Reject: 15720 - 2056, Solution: 92, Backtrack: 2056}, kinds); diff != "" || compared != 46752 {
		t.Errorf("%d comparisons; %s", compared, diff)
	}
}

func TestBoardShowsTheLineOfAttack(t *testing.T) {
	e := Event{Kind: Reject, Row: 3, Col: 2, Queens: []int{4, 1}, Attacker: &Attacker{1, 4, "antidiagonal"}}
	if got, want := e.Board(4), "    . . . Q\n    Q . / .\n    . x . .\n    . . . .\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTheWholeTextOfExplain(t *testing.T) {
	all := []Work{work(t, "recursive", 4), work(t, "bitmask", 4), work(t, "mirror", 4), {Rung: "mine", Skipped: "it has no twin"}}
	all[0].Seconds, all[1].Seconds = 1.7e-6, 0.17e-6
	all = append(all, Work{N: 4, Rung: "joined", Seconds: 1e-6, Work: unit.Work{Tallies: &unit.Tallies{
		Method: "Joining", Note: "A pair is two halves.", Item: "pair",
		Figures: []unit.Figure{{Key: "hidden", Value: 1}, {Key: "pairs", Label: "pairs", Value: 2000}},
	}}})
	const want = `Boards per row: recursive, bitmask
  queens  boards
       0       1  #######
       1       4  ###########################
       2       6  ########################################
       3       4  ###########################
       4       2  ##############

Boards per row: mirror
  queens  boards
       0       1  #######
       1       2  ##############
       2       3  ####################
       3       2  ##############
       4       1  #######

Backtracking, N=4
  variant    boards  squares tried  queens compared         time  ns per board
  recursive      17             60               84      1.700µs        100.00
  bitmask        17             16                0      170.0ns         10.00
  mirror          9              8                0  unavailable             -

Joining, N=4
  variant  pairs     time  ns per pair
  joined   2,000  1.000µs         0.50
  A pair is two halves.

The counts are exact and the same on every machine. Each time is one quick sample.
Smaller counts mean less work; fewer ns per board mean the same work done faster.

Skipped mine: it has no twin.
`
	if diff := cmp.Diff(want, Text(all)); diff != "" {
		t.Error(diff)
	}
}
