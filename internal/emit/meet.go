package emit

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/halfboard"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

// ProbeName names the probe kernel of a shape: probe4x256 has 4 tables and meets 256 keys.
func ProbeName(shape halfboard.Shape) string {
	return fmt.Sprintf("probe%dx%d", shape.Tables, shape.Planes*halfboard.RowKeys)
}

// The parameters and results of the kernels that package halfboard describes.
const (
	PairSignature  = "(dst []uint64, few, many *halfboard.Placements, shares []halfboard.Share, add, avoid uint64) int"
	SliceSignature = "(plane *halfboard.Plane, keys []uint64, groups *halfboard.Groups)"
	probeSignature = "(block *halfboard.Block, keys []uint64, ranges []halfboard.Range, groups *halfboard.Groups) uint64"
)

// MeetProbes returns the probe kernels of a rung in Go, one for each shape.
func MeetProbes(name string) ([]byte, error) {
	var s source
	s.begin("", name, "math/bits", "", Module+"/internal/solver/halfboard")
	s.probeTable("halfboard.ProbeKernel", ProbeName)
	for _, shape := range halfboard.Shapes {
		s.goProbe(shape)
	}
	return s.formatted()
}

// A MeetLayout is what a rung's Go code must know of its assembly, to give it memory.
type MeetLayout struct {
	Set                             *isa.Set
	KeyLanes, SpreadStep, ProbeStep int
	Lanes                           func(halfboard.Shape) int
}

// ProbeTable returns the file that lists a rung's probe kernels in assembly, and their layout.
func (layout MeetLayout) ProbeTable(name string) ([]byte, error) {
	var s source
	s.begin("", name, Module+"/internal/solver/halfboard")
	s.line("\n// The numbers of keys that the assembly pairs, spreads and probes at a time.")
	s.line("const (\nkeyLanes = %d\nspreadStep = %d\nprobeStep = %d\n)", layout.KeyLanes, layout.SpreadStep, layout.ProbeStep)
	s.probeTable("assemblyProbe", func(shape halfboard.Shape) string {
		return fmt.Sprintf("{run: %s%s, lanes: %d}", ProbeName(shape), layout.Set.Name, layout.Lanes(shape))
	})
	return s.formatted()
}

// probeTable writes the map from each shape to a value of the given type.
func (s *source) probeTable(valueType string, value func(halfboard.Shape) string) {
	s.line("\n// probes has a kernel for each shape that some board size uses.")
	s.block("var probes = map[halfboard.Shape]"+valueType, func() {
		for _, shape := range halfboard.Shapes {
			s.line("{Tables: %d, Planes: %d}: %s,", shape.Tables, shape.Planes, value(shape))
		}
	})
}

// goProbe writes the probe kernel of one shape, with its loops over tables and words unrolled.
func (s *source) goProbe(shape halfboard.Shape) {
	name := ProbeName(shape)
	s.function(fmt.Sprintf("%s counts the pairs that fit. Each probe is tested against %d keys at once, by the AND of a row from each of %d tables.", name, shape.Planes*halfboard.RowKeys, shape.Tables),
		name+probeSignature, func() {
			s.line("// Masking with ZeroRow-1 changes no index; it spares the bounds checks.")
			for t := range shape.Tables {
				s.line("first%d, mask%[1]d := groups.First[%[1]d]&63, (uint64(1)<<groups.Size[%[1]d]-1)&(halfboard.ZeroRow-1)", t)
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

func (s *source) goProbePlane(shape halfboard.Shape, plane int) {
	rows := make([]string, shape.Tables)
	for t := range rows {
		rows[t] = fmt.Sprintf("%c%d", 'a'+plane, t)
		s.line("%s := &block.Planes[%d].Tables[%d][key>>first%[3]d&mask%[3]d]", rows[t], plane, t)
	}
	for word := range len(halfboard.Row{}) {
		index := fmt.Sprintf("[%d]", word)
		s.line("count += bits.OnesCount64(%s%s)", strings.Join(rows, index+" & "), index)
	}
}
