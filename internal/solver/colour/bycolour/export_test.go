package bycolour

import "context"

// CountUnit counts any unit, even one that is cut down.
func CountUnit(ctx context.Context, r Rung, u Unit) uint64 {
	s := searcher{Rung: r}
	count, _ := s.count(ctx, u)
	return count
}
