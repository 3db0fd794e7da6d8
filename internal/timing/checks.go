package timing

import (
	"fmt"

	"github.com/nqueens/nqueens/internal/judge"
)

// KnownCounts holds the first count that was seen for each unit of one board.
// Every later count must be the same, and once all units are known they must
// add up to the published total.
type KnownCounts map[Split]map[int]entry

type entry struct {
	count uint64
	by    *Subject
}

// complete reports whether every unit of the split was seen, so that the total was checked.
func (k KnownCounts) complete(split Split) bool { return len(k[split]) == split.Units }

// enter records the counts of consecutive units, starting with the unit from.
func (k KnownCounts) enter(s *Subject, from int, counts []uint64) error {
	if k[s.Split] == nil {
		k[s.Split] = map[int]entry{}
	}
	units := k[s.Split]
	known := len(units)
	for i, count := range counts {
		first, seen := units[from+i]
		if !seen {
			units[from+i] = entry{count, s}
		} else if count != first.count {
			return fmt.Errorf("%s counts %d for unit %d of N=%d, where %s counted %d: a wrong solver is not timed",
				s.Name, count, from+i, s.N, first.by.Name, first.count)
		}
	}
	if len(units) == known || !k.complete(s.Split) {
		return nil
	}
	var total uint64
	for _, unit := range units {
		total += unit.count
	}
	return checkTotals(s.Name, s.N, total)
}

func checkTotals(name string, n int, totals ...uint64) error {
	want := Published(n)
	for _, total := range totals {
		if total != want {
			return CheckCount(name, n, fmt.Sprint(total))
		}
	}
	return nil
}

// CheckCount compares a total with the published one. It takes text, because
// an outside program's count may fit no integer.
func CheckCount(name string, n int, got string) error {
	if want := Published(n); got != fmt.Sprint(want) {
		return fmt.Errorf("%s counts %s for N=%d, not %d: a wrong solver is not timed", name, got, n, want)
	}
	return nil
}

// Published returns the published total for a size that passes CheckSizes.
func Published(n int) uint64 {
	total, _ := judge.PublishedTotal(n)
	return total.Uint64()
}

// CheckSizes refuses a size whose result could not be checked.
func CheckSizes(sizes ...int) error {
	for _, n := range sizes {
		if total, _ := judge.PublishedTotal(n); total == nil || !total.IsUint64() {
			return fmt.Errorf("size %d has no published count of 64 bits to check the result against: give a smaller size", n)
		}
	}
	return nil
}
