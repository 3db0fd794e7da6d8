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
	// The masks change no index. They and this look at both buffers spare the loop its checks.
	_, _ = parent.Free[0], child.Free[0]
	parents := from
	for i, end := from&batch.IndexMask, to&batch.IndexMask; i < end; i++ {
		cols, diag, anti, free := parent.Cols[i], parent.Diag[i], parent.Anti[i], parent.Free[i]
		rest := free & (free - 1)
		bit := free ^ rest

		parents &= batch.IndexMask
		parent.Cols[parents], parent.Diag[parents], parent.Anti[parents], parent.Free[parents] = cols, diag, anti, rest
		parents += oneIfAny(rest)

		cols, diag, anti = cols|bit, (diag|bit)<<1, (anti|bit)>>1
		free = all &^ (cols | diag | anti)
		children &= batch.IndexMask
		child.Cols[children], child.Diag[children], child.Anti[children], child.Free[children] = cols, diag, anti, free
		children += oneIfAny(free)
	}
	return parents, children
}

// oneIfAny is 1 if a square is free and 0 if none is. A row has fewer than 32
// squares, so any of them carries into the top bit.
func oneIfAny(free uint32) int { return int((free + (1<<31 - 1)) >> 31) }`

const assemblyStep = `

// stepVectors runs the assembly kernel. The runtime cannot preempt assembly, but it
// can stop a goroutine on entry to a Go function that is not inlined.
//
//go:noinline
func stepVectors(parent, child *batch.Boards, from, to, children int, all uint32) (int, int) {
	return stepAVX2(parent, child, from, to, children, all)
}`
