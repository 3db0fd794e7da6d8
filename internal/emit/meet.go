package emit

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/join"
)

// ProbeName names the probe kernel of a shape: probe4x256 has 4 tables and meets 256 keys.
func ProbeName(shape join.Shape) string {
	return fmt.Sprintf("probe%dx%d", shape.Tables, shape.Planes*join.RowKeys)
}

// The parameters and results of the kernels that package join describes.
const (
	PairSignature  = "(dst []uint64, few, many *join.Placements, shares []join.Share, add, avoid uint64) int"
	SliceSignature = "(plane *join.Plane, keys []uint64, groups *join.Groups)"
	ProbeSignature = "(block *join.Block, keys []uint64, ranges []join.Range, groups *join.Groups) uint64"
)

// MeetRung returns the source of package variants/name, a rung that joins half boards, in Go or in assembly.
func MeetRung(name string, assembly bool) ([]byte, error) {
	var s source
	imports := []string{Module + "/internal/join", Module + "/internal/unit"}
	kernels, unavailable := "goKernels", `""`
	if assembly {
		imports = append(imports, Module+"/internal/avx2")
		kernels, unavailable = "vectorKernels", "avx2.Missing()"
	} else {
		imports = append([]string{"math/bits", ""}, imports...)
	}
	s.begin("", name, imports...)
	s.countFunc()
	s.line("\n// The driver enumerates half boards and joins them, with these kernels as its hot loops.")
	s.line("var solver = unit.Register(join.Solver(%q, %s, %s))", name, kernels, unavailable)
	if assembly {
		s.line("\n// The runtime cannot preempt assembly, but each call is short and returns to the driver's Go code.")
		s.kernelSet(kernels, "AVX2")
	} else {
		s.goMeetKernels()
	}
	return s.formatted()
}

// MeetTwin returns the Go kernels as a test file of package name, whose tests compare the assembly with them.
func MeetTwin(name string) ([]byte, error) {
	var s source
	s.begin("", name, "math/bits", "", Module+"/internal/join")
	s.goMeetKernels()
	return s.formatted()
}

func (s *source) kernelSet(name, suffix string) {
	s.block("var "+name+" = &join.Kernels", func() {
		s.line("Pair: pair%s,", suffix)
		s.line("Slice: slice%s,", suffix)
		s.line("Probe: map[join.Shape]join.ProbeKernel{")
		for _, shape := range join.Shapes {
			s.line("{Tables: %d, Planes: %d}: %s%s,", shape.Tables, shape.Planes, ProbeName(shape), suffix)
		}
		s.line("},")
	})
}

func (s *source) goMeetKernels() {
	s.blank()
	s.kernelSet("goKernels", "")
	s.function("pair builds half boards from quadrants, as join.PairKernel describes. Few\npairs survive, and unpredictably, so each is stored and the index says if it is kept.",
		"pair"+PairSignature, func() { s.text(pairBody) })
	s.function("slice fills a plane's tables, as join.SliceKernel describes.", "slice"+SliceSignature, func() { s.text(sliceBody) })
	s.goTranspose()
	for _, shape := range join.Shapes {
		s.goProbe(shape)
	}
}

const pairBody = `
	kept := 0
	for _, share := range shares {
		others := many.Keys[many.Start[share.Many]:many.Start[share.Many+1]]
		for _, key := range few.Keys[few.Start[share.Few]:few.Start[share.Few+1]] {
			if key&avoid != 0 {
				continue
			}
			taken, result := key|avoid, key|add
			for _, other := range others {
				dst[kept] = result | other
				fits := 0
				if taken&other == 0 {
					fits = 1 // compiles to a flag, not a branch
				}
				kept += fits
			}
		}
	}
	return kept`

const sliceBody = `
	var present join.Row
	for word := 0; len(keys) > 0; word++ {
		var matrix [64]uint64
		count := copy(matrix[:], keys)
		keys, present[word] = keys[count:], 1<<count-1
		transpose(&matrix, int(groups.Bits))
		for d := range groups.Bits {
			plane.Holders[d][word] = matrix[d]
		}
	}
	// Each diagonal doubles a table: the rows so far, less the keys that hold it.
	for t := range groups.Tables {
		table := &plane.Tables[t]
		table[0] = present
		for i := range groups.Size[t] {
			held := plane.Holders[groups.First[t]+i]
			without, with := table[:1<<i], table[1<<i:][:1<<i]
			for x := range with {
				from, to := &without[x], &with[x]
				to[0], to[1], to[2], to[3] = from[0]&^held[0], from[1]&^held[1], from[2]&^held[2], from[3]&^held[3]
			}
		}
	}`

// goTranspose writes a loop for each size of corner, so that its shift and mask are constants.
func (s *source) goTranspose() {
	s.function("transpose turns a matrix of bits over, by swapping ever smaller corners. Only\nthe first rows of the result are wanted, so it leaves the rest half done.",
		"transpose(m *[64]uint64, rows int)", func() {
			for size, low := 32, uint64(1<<32-1); size > 0; size, low = size/2, low^low<<(size/2) {
				s.block(fmt.Sprintf("for i := 0; i < (rows+%d)&^%[1]d; i = (i + %d) &^ %d", size-1, size+1, size), func() {
					s.line("swapCorners(&m[i&63], &m[(i+%d)&63], %[1]d, %#016x)", size, low)
				})
			}
		})
	s.function("swapCorners exchanges the high bits of a with the low bits of b.", "swapCorners(a, b *uint64, size uint, low uint64)", func() {
		s.line("x, y := *a, *b")
		s.line("differ := (x>>size ^ y) & low")
		s.line("*a, *b = x^differ<<size, y^differ")
	})
}

// goProbe writes the probe kernel of one shape, with its loops over tables and words unrolled.
func (s *source) goProbe(shape join.Shape) {
	name := ProbeName(shape)
	s.function(fmt.Sprintf("%s is a join.ProbeKernel: each probe meets %d keys through %d tables.", name, shape.Planes*join.RowKeys, shape.Tables),
		name+ProbeSignature, func() {
			s.line("// Masking with ZeroRow-1 changes no index; it spares the bounds checks.")
			for t := range shape.Tables {
				s.line("first%d, mask%[1]d := groups.First[%[1]d]&63, (uint64(1)<<groups.Size[%[1]d]-1)&(join.ZeroRow-1)", t)
			}
			s.line("count := 0")
			s.block("for _, r := range ranges", func() {
				s.block("for _, key := range keys[r.From:r.To]", func() {
					for plane := range shape.Planes {
						s.goProbePlane(shape, plane)
					}
				})
			})
			s.line("return uint64(count)")
		})
}

func (s *source) goProbePlane(shape join.Shape, plane int) {
	rows := make([]string, shape.Tables)
	for t := range rows {
		rows[t] = fmt.Sprintf("%c%d", 'a'+plane, t)
		s.line("%s := &block.Planes[%d].Tables[%d][key>>first%[3]d&mask%[3]d]", rows[t], plane, t)
	}
	for word := range len(join.Row{}) {
		index := fmt.Sprintf("[%d]", word)
		s.line("count += bits.OnesCount64(%s%s)", strings.Join(rows, index+" & "), index)
	}
}
