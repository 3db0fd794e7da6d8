package symmetry

// weight says how often a solution counts if the queen of its first row is in
// column col, from 0 to n-1. A column of weight 0 is not searched.
func weight(n, col int) uint64 { return 1 }
