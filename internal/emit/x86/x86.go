// Package x86 is what the amd64 instruction sets share: it wraps avo, and
// refuses a kernel that needs more than its instruction set declares. Only gen
// imports the assembly emitters, so avo stays out of the nqueens binary.
package x86

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

// A File is an assembly file under construction.
type File struct {
	*builder
	set   *isa.Set
	stubs []emit.Stub
}

// NewFile starts a file of kernels in the given instruction set.
func NewFile(set *isa.Set) *File {
	return &File{builder: &builder{Collection: reg.NewCollection(), file: ir.NewFile()}, set: set}
}

// foreignType matches a type of another package, which avo could resolve only by
// loading that package. Each is behind a pointer or a slice, so any type can stand in.
var foreignType = regexp.MustCompile(`\w+\.\w+`)

// Kernel writes one function. body stores the results; the epilogue is added.
func (f *File) Kernel(stub emit.Stub, body func()) {
	f.stubs = append(f.stubs, stub)
	signature, err := gotypes.ParseSignature("func" + foreignType.ReplaceAllString(stub.Signature, "byte"))
	if err != nil {
		f.fail(err)
		return
	}
	f.function = ir.NewFunction(stub.Name)
	f.function.Attributes = attr.NOSPLIT
	f.function.SetSignature(signature)
	f.file.AddSection(f.function)
	body()
	// Dirty upper halves would slow the SSE code that Go compiles to.
	f.VZEROUPPER()
	f.RET()
}

// AlignedLabel starts a hot loop on a cache line, so that its speed does not depend on where the linker puts it.
func (f *File) AlignedLabel(name string) {
	f.function.AddInstruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(64)}})
	f.Label(name)
}

// WordParam loads a word-sized parameter.
func (f *File) WordParam(name string) reg.GPVirtual {
	r := f.GP64()
	f.Load(f.Param(name), r)
	return r
}

// SliceParam loads a slice parameter.
func (f *File) SliceParam(name string) (base, length reg.GPVirtual) {
	base, length = f.GP64(), f.GP64()
	f.Load(f.Param(name).Base(), base)
	f.Load(f.Param(name).Len(), length)
	return base, length
}

// SliceBase loads only the address of a slice parameter.
func (f *File) SliceBase(name string) reg.GPVirtual {
	base := f.GP64()
	f.Load(f.Param(name).Base(), base)
	return base
}

// Word loads 64 bits into a new register.
func (f *File) Word(from operand.Op) reg.GPVirtual {
	r := f.GP64()
	f.MOVQ(from, r)
	return r
}

// Address returns a register that points at mem.
func (f *File) Address(mem operand.Mem) reg.GPVirtual {
	r := f.GP64()
	f.LEAQ(mem, r)
	return r
}

// Constant declares read-only words.
func (f *File) Constant(name string, words ...uint64) operand.Mem {
	table := ir.NewStaticGlobal(name)
	table.Attributes = attr.RODATA | attr.NOPTR
	for _, word := range words {
		table.Append(operand.U64(word))
	}
	f.file.AddSection(table)
	return table.Base()
}

// At addresses a field, or any fixed offset from base.
func At[Offset int | uintptr](base reg.Register, offset Offset) operand.Mem {
	return operand.Mem{Base: base, Disp: int(offset)}
}

// Indexed addresses base + offset + index*scale.
func Indexed[Offset int | uintptr](base reg.Register, offset Offset, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Disp: int(offset), Index: index, Scale: scale}
}

// Finish allocates registers and prints the file.
func (f *File) Finish() (emit.Assembly, error) {
	if f.err != nil {
		return emit.Assembly{}, f.err
	}
	file := f.file
	if err := pass.Compile.Execute(file); err != nil {
		return emit.Assembly{}, err
	}
	for _, function := range file.Functions() {
		if err := f.check(function); err != nil {
			return emit.Assembly{}, fmt.Errorf("kernel %s %w", function.Name, err)
		}
	}
	file.Sections = codeFirst(file.Sections)
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	if err != nil {
		return emit.Assembly{}, err
	}
	for i, function := range file.Functions() {
		stub := f.stubs[i]
		text = bytes.Replace(text, []byte(function.Stub()), []byte("func "+stub.Name+stub.Signature), 1)
	}
	_, body, _ := bytes.Cut(text, []byte("\n")) // avo's own header
	return emit.Assembly{Set: f.set, Text: body, Stubs: f.stubs}, nil
}

// codeFirst moves the tables behind the functions, which are what a reader comes for.
func codeFirst(sections []ir.Section) []ir.Section {
	var code, tables []ir.Section
	for _, section := range sections {
		if _, isCode := section.(*ir.Function); isCode {
			code = append(code, section)
		} else {
			tables = append(tables, section)
		}
	}
	return append(code, tables...)
}

// baseline is what every amd64 CPU has.
var baseline = []string{"CMOV", "MMX+", "SSE", "SSE2"}

// check refuses a function that would fault on some CPU with the declared features.
func (f *File) check(function *ir.Function) error {
	for _, instruction := range function.Instructions() {
		for _, needed := range instruction.ISA {
			declared := slices.ContainsFunc(f.set.Features, func(feature isa.Feature) bool { return feature.Name == needed })
			if !declared && !slices.Contains(baseline, needed) {
				return fmt.Errorf("uses %s, which needs %s: %s does not declare that feature", instruction.Opcode, needed, f.set.Name)
			}
		}
		// Once 16 vectors are live, avo hands out those of AVX-512 without a warning.
		for _, register := range instruction.Registers() {
			if register.Kind() == reg.KindVector && int(reg.ToPhysical(register).PhysicalIndex()) >= f.set.Registers {
				return fmt.Errorf("needs register %s, which %s lacks: keep at most %d vectors live", register.Asm(), f.set.Name, f.set.Registers)
			}
		}
	}
	return nil
}
