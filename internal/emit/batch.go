package emit

// BatchRung returns the source of package variants/name, a rung that advances
// batches of boards, in Go or in assembly.
func BatchRung(name string, assembly bool) ([]byte, error) {
	var s source
	imports := []string{Module + "/internal/batch", Module + "/internal/unit"}
	kernel, text, unavailable := "step", portableStep, `""`
	if assembly {
		imports = append(imports, Module+"/internal/avx2")
		kernel, text, unavailable = "stepVectors", assemblyStep, "avx2.Missing()"
	}
	s.begin("", name, imports...)
	s.countFunc()
	s.line("\n// The driver keeps a buffer of boards for each row, and %s advances them.", kernel)
	s.line("var solver = unit.Register(batch.Solver(%q, %s, %s, %s))", name, Mirror.weightFunc(), kernel, unavailable)
	Mirror.declare(&s)
	s.text(text)
	return s.formatted()
}

// BatchTwin returns the Go kernel as a test file of package name, whose tests compare the assembly with it.
func BatchTwin(name string) ([]byte, error) {
	var s source
	s.begin("", name, Module+"/internal/batch")
	s.text(portableStep)
	return s.formatted()
}

const portableStep = `

// step gives each of the boards parent[from:to] a queen on its lowest free
// square, as batch.Step describes. No branch depends on a board: every board
// is stored, and only the index of the next store says whether it is kept.
func step(parent, child *batch.Boards, from, to, children int, all uint32) (int, int) {
	parents := from
	for i := from; i < to; i++ {
		// The masks change no index; they spare the bounds checks.
		r, p, c := i&batch.IndexMask, parents&batch.IndexMask, children&batch.IndexMask
		cols, diag, anti, free := parent.Cols[r], parent.Diag[r], parent.Anti[r], parent.Free[r]
		bit := free & -free

		free ^= bit
		parent.Cols[p], parent.Diag[p], parent.Anti[p], parent.Free[p] = cols, diag, anti, free
		parents += oneIfAny(free)

		cols, diag, anti = cols|bit, (diag|bit)<<1, (anti|bit)>>1
		free = all &^ (cols | diag | anti)
		child.Cols[c], child.Diag[c], child.Anti[c], child.Free[c] = cols, diag, anti, free
		children += oneIfAny(free)
	}
	return parents, children
}

// oneIfAny is 1 if a square is free and 0 if none is. A row has fewer than 32
// squares, so negating any of them sets the top bit.
func oneIfAny(free uint32) int { return int(-free >> 31) }`

const assemblyStep = `

// stepVectors runs the assembly kernel. The runtime cannot preempt assembly, but it
// can stop a goroutine on entry to a Go function that is not inlined.
//
//go:noinline
func stepVectors(parent, child *batch.Boards, from, to, children int, all uint32) (int, int) {
	return stepAVX2(parent, child, from, to, children, all)
}`
