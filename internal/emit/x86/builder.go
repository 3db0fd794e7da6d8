package x86

import (
	"cmp"
	"fmt"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A builder adds to a file in avo's representation. avo's own package build does
// that too, but every user would wait for its thousands of methods to compile.
type builder struct {
	*reg.Collection
	file     *ir.File
	function *ir.Function // the one that is being written
	err      error        // the first
}

func (f *builder) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *builder) add(instruction *ir.Instruction, err error) {
	if err != nil {
		f.fail(fmt.Errorf("kernel %s, after %d instructions: %w", f.function.Name, len(f.function.Instructions()), err))
		return
	}
	f.function.AddInstruction(instruction)
}

// Label names the next instruction.
func (f *builder) Label(name string) { f.function.AddLabel(ir.Label(name)) }

// Comment writes lines of comment.
func (f *builder) Comment(lines ...string) { f.function.AddComment(lines...) }

// AllocLocal reserves bytes on the kernel's stack.
func (f *builder) AllocLocal(size int) operand.Mem { return f.function.AllocLocal(size) }

// AllocLarge is AllocLocal for more than the stack is sure to have room for. The kernel then checks, as Go code does.
func (f *builder) AllocLarge(size int) operand.Mem {
	f.function.Attributes = 0
	return f.AllocLocal(size)
}

// Param returns a parameter of the kernel.
func (f *builder) Param(name string) gotypes.Component {
	return f.function.Signature.Params().Lookup(name)
}

// Return returns a result of the kernel, by its name.
func (f *builder) Return(name string) gotypes.Component {
	return f.function.Signature.Results().Lookup(name)
}

// ReturnIndex returns a result of the kernel, by its position.
func (f *builder) ReturnIndex(i int) gotypes.Component { return f.function.Signature.Results().At(i) }

// Load moves a parameter into a register of its size, and returns the register.
func (f *builder) Load(src gotypes.Component, dst reg.Register) reg.Register {
	f.move(dst.Size(), f.place(src, dst), dst)
	return dst
}

// Store moves a register into a result of its size.
func (f *builder) Store(src reg.Register, dst gotypes.Component) {
	f.move(src.Size(), src, f.place(dst, src))
}

// place returns the address of a parameter or result, which must be as large as r.
func (f *builder) place(value gotypes.Component, r reg.Register) operand.Mem {
	basic, err := value.Resolve()
	if err != nil {
		f.fail(err)
		return operand.Mem{}
	}
	if gotypes.Sizes.Sizeof(basic.Type) != int64(r.Size()) {
		f.fail(fmt.Errorf("kernel %s moves %s through a register of %d bytes", f.function.Name, basic.Addr.Asm(), r.Size()))
	}
	return basic.Addr
}

func (f *builder) move(bytes uint, from, to op) {
	map[uint]func(from, to op){1: f.MOVB, 2: f.MOVW, 4: f.MOVL, 8: f.MOVQ}[bytes](from, to)
}
