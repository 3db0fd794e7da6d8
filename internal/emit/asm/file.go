// Package asm generates the AVX2 kernels with avo. Only gen imports it, so
// avo stays out of the nqueens binary.
package asm

import (
	"bytes"
	"fmt"
	"math/bits"
	"regexp"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
)

const (
	vectorBytes = 32
	readOnly    = attr.RODATA | attr.NOPTR
)

// Kernels is an assembly file and the Go view of its functions.
type Kernels struct {
	Assembly []byte
	Stubs    []emit.Stub
}

// A file is an assembly file under construction.
type file struct {
	*build.Context
	stubs []emit.Stub
	// nibbleCounts is the table of bit counts that all probe kernels share, once one has declared it.
	nibbleCounts *operand.Mem
}

func newFile() *file { return &file{Context: build.NewContext()} }

// foreignType matches a type of another package, which avo could resolve only by
// loading that package. Each is behind a pointer or a slice, so any type can stand in.
var foreignType = regexp.MustCompile(`\w+\.\w+`)

// function writes one function. body stores the results; the epilogue is added.
func (f *file) function(stub emit.Stub, body func()) {
	f.stubs = append(f.stubs, stub)
	f.Function(stub.Name)
	f.Attributes(attr.NOSPLIT)
	f.SignatureExpr("func" + foreignType.ReplaceAllString(stub.Signature, "byte"))
	body()
	// Dirty upper halves would slow the SSE code that Go compiles to.
	f.VZEROUPPER()
	f.RET()
}

// param loads a word-sized parameter.
func (f *file) param(name string) reg.GPVirtual {
	r := f.GP64()
	f.Load(f.Param(name), r)
	return r
}

// zero returns a vector of zeros.
func (f *file) zero() reg.VecVirtual {
	v := f.YMM()
	f.VPXOR(v, v, v)
	return v
}

// address returns a register that points at mem.
func (f *file) address(mem operand.Mem) reg.GPVirtual {
	r := f.GP64()
	f.LEAQ(mem, r)
	return r
}

// packTable declares the permutations that move the chosen lanes of a vector
// to its front, for VPERMD. Row m is for the lanes whose bits are set in m.
func (f *file) packTable(lanes int) operand.Mem {
	table := f.StaticGlobal("packLanes")
	f.DataAttributes(readOnly)
	dwordsPerLane := 8 / lanes
	for mask := range uint(1) << lanes {
		var order [8]uint64
		next := 0
		for rest := mask; rest != 0; rest &= rest - 1 {
			for dword := range dwordsPerLane {
				order[next] = uint64(bits.TrailingZeros(rest)*dwordsPerLane + dword)
				next++
			}
		}
		for i := 0; i < len(order); i += 2 {
			f.AppendDatum(operand.U64(order[i] | order[i+1]<<32))
		}
	}
	return table
}

// avx512Register matches the registers that avo hands out, without a warning,
// once 16 vectors are live. They fault on a CPU that has only AVX2.
var avx512Register = regexp.MustCompile(`\b[XY](1[6-9]|2\d|3[01])\b`)

// finish allocates registers and prints the file.
func (f *file) finish() (Kernels, error) {
	ir, err := f.Result()
	if err != nil {
		return Kernels{}, err
	}
	if err := pass.Compile.Execute(ir); err != nil {
		return Kernels{}, err
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(ir)
	if err != nil {
		return Kernels{}, err
	}
	if register := avx512Register.Find(text); register != nil {
		return Kernels{}, fmt.Errorf("a kernel needs register %s, which AVX2 lacks: keep at most 16 vectors live", register)
	}
	for i, fn := range ir.Functions() {
		stub := f.stubs[i]
		text = bytes.Replace(text, []byte(fn.Stub()), []byte("func "+stub.Name+stub.Signature), 1)
	}
	_, body, _ := bytes.Cut(text, []byte("\n")) // avo's own header
	head := fmt.Sprintf("%s\n\n//go:build %s\n", emit.Header, emit.WithAssembly)
	return Kernels{Assembly: append([]byte(head), body...), Stubs: f.stubs}, nil
}
