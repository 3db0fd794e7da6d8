package join

// A tuning holds the choices that change the speed of a count and never its result.
type tuning struct {
	Shape
	// chunk is the number of keys at which a half is cut into chunks.
	chunk int
}

// Shapes are the probe kernels that are generated. BenchmarkShape races them.
var Shapes = []Shape{{Tables: 4, Planes: 1}, {Tables: 5, Planes: 1}, {Tables: 4, Planes: 2}, {Tables: 5, Planes: 2}}

// chunkKeys keeps a worker's four lists of keys to about 64 MB each.
const chunkKeys = 1 << 23

// fiveTablesFromN is the size from which four tables outgrow the L1 cache.
const fiveTablesFromN = 26

func tuningFor(n int) tuning {
	t := tuning{Shape: Shape{Tables: 4, Planes: 1}, chunk: chunkKeys}
	if n >= fiveTablesFromN {
		t.Tables = 5
	}
	return t
}
