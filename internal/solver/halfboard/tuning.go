package halfboard

// A tuning holds the choices that change the speed of a count and never its result.
type tuning struct {
	Shape
	// chunk is the number of keys at which a half is cut into chunks.
	chunk int
}

// Shapes are the probe kernels that are generated: those that tuningFor uses. To
// try another, add it here, run go generate, and race it with BenchmarkShape.
var Shapes = []Shape{{Tables: 4, Planes: 1}, {Tables: 5, Planes: 2}}

// chunkKeys keeps a worker's four lists of keys to about 64 MB each.
const chunkKeys = 1 << 23

// wideFromN is the size from which four tables outgrow the caches, and so many
// probes pass each block that a wider one pays.
const wideFromN = 25

func tuningFor(n int) tuning {
	if n >= wideFromN {
		return tuning{Shape{Tables: 5, Planes: 2}, chunkKeys}
	}
	return tuning{Shape{Tables: 4, Planes: 1}, chunkKeys}
}
