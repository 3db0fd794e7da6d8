package avx2

import (
	"bytes"
	"fmt"
	"unsafe"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/batch"
)

// boardLanes is the number of boards in a vector.
const boardLanes = vectorBytes / 4

// The fields of batch.Boards, as indices into a boardVectors and fields.
const (
	cols = iota
	diag
	anti
	free
)

var fields = [...]struct {
	name   string
	offset uintptr
}{
	cols: {"Cols", unsafe.Offsetof(batch.Boards{}.Cols)},
	diag: {"Diag", unsafe.Offsetof(batch.Boards{}.Diag)},
	anti: {"Anti", unsafe.Offsetof(batch.Boards{}.Anti)},
	free: {"Free", unsafe.Offsetof(batch.Boards{}.Free)},
}

// boardVectors holds eight boards, a vector for each field.
type boardVectors [len(fields)]reg.VecVirtual

func (f *file) newBoards() boardVectors { return boardVectors{f.YMM(), f.YMM(), f.YMM(), f.YMM()} }

func boardField(buffer, index reg.Register, field int) operand.Mem {
	return operand.Mem{Base: buffer, Index: index, Scale: 4, Symbol: operand.Symbol{Name: fields[field].name}}
}

// defineFields gives the names that boardField uses their values. avo has no way to write a #define.
func defineFields(text []byte) []byte {
	const include = "#include \"textflag.h\"\n"
	head := []byte(include + "\n// The offsets of the arrays in a batch.Boards.\n")
	for _, field := range fields {
		head = fmt.Appendf(head, "#define %s %d\n", field.name, field.offset)
		text = bytes.ReplaceAll(text, []byte(field.name+"+0("), []byte(field.name+"("))
	}
	return bytes.Replace(text, []byte(include), head, 1)
}

// Step returns the kernel of the simd rung: the branchless step on eight boards at once.
//
// Where the Go kernel advances a store index by 0 or 1, this one permutes the
// boards that are kept to the front of the vector, stores all eight, and
// advances by their number. Its comments are those of the Go kernel, so that
// nqueens show can set the two side by side.
func Step() (emit.Assembly, error) {
	f := newFile()
	packLanes := f.packTable(boardLanes)
	f.Kernel(emit.Stub{
		Name:      "stepAVX2",
		Comment:   "is a batch.Step that advances eight boards at a time.",
		Signature: "(parent, child *batch.Boards, from, to, children int, all uint32) (parentLen, childLen int)",
	}, func() {
		parent, child := f.WordParam("parent"), f.WordParam("child")
		read, to, children := f.WordParam("from"), f.WordParam("to"), f.WordParam("children")
		parents := f.GP64()
		f.MOVQ(read, parents)
		all, zero, table := f.YMM(), f.zero(), f.Address(packLanes)
		f.VMOVD(f.Load(f.Param("all"), f.GP32()), all.AsX())
		f.VPBROADCASTD(all.AsX(), all)

		f.Comment("Pad a ragged batch with boards that have no free square, here or in the next row.")
		f.VMOVDQU(all, boardField(parent, to, cols))
		f.VMOVDQU(zero, boardField(parent, to, free))
		f.JMP(operand.LabelRef("test"))

		f.Label("loop")
		old, next, bit := f.newBoards(), f.newBoards(), f.YMM()
		f.Comment("Load a board.")
		for field, v := range old {
			f.VMOVDQU(boardField(parent, read, field), v)
		}
		f.Comment("Take its lowest free square.")
		f.VPSUBD(old[free], zero, bit)
		f.VPAND(old[free], bit, bit)
		f.VPXOR(bit, old[free], old[free])

		f.Comment("Keep the parent if it has another square to try.")
		f.keepBoards(old, parent, parents, zero, table)

		f.Comment("Make the child, and find its free squares.")
		for _, field := range []int{cols, diag, anti} {
			f.VPOR(bit, old[field], next[field])
		}
		f.VPADDD(next[diag], next[diag], next[diag])
		f.VPSRLD(operand.U8(1), next[anti], next[anti])
		f.VPOR(next[cols], next[diag], next[free])
		f.VPOR(next[anti], next[free], next[free])
		f.VPANDN(all, next[free], next[free])

		f.Comment("Keep the child if it has a free square.")
		f.keepBoards(next, child, children, zero, table)
		f.ADDQ(operand.U8(boardLanes), read)

		f.Label("test")
		f.CMPQ(read, to)
		f.JL(operand.LabelRef("loop"))
		f.Store(parents, f.Return("parentLen"))
		f.Store(children, f.Return("childLen"))
	})
	assembly, err := f.Finish()
	assembly.Text = defineFields(assembly.Text)
	return assembly, err
}

// keepBoards appends the boards that have a free square to buffer, and advances length.
func (f *file) keepBoards(boards boardVectors, buffer, length reg.GPVirtual, zero reg.VecVirtual, table reg.GPVirtual) {
	order, packed, kept := f.YMM(), f.YMM(), f.GP64()
	f.VPCMPGTD(zero, boards[free], order)
	f.VMOVMSKPS(order, kept.As32())
	f.SHLL(operand.U8(5), kept.As32()) // a table row is 32 bytes
	f.VMOVDQU(operand.Mem{Base: table, Index: kept, Scale: 1}, order)
	for field, v := range boards {
		f.VPERMD(v, order, packed)
		f.VMOVDQU(packed, boardField(buffer, length, field))
	}
	f.POPCNTL(kept.As32(), kept.As32())
	f.ADDQ(kept, length)
}
