package x86

import (
	"slices"
	"strings"
	"testing"

	"github.com/mmcloughlin/avo/reg"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/solver/isa"
)

// sumVectors writes code that keeps the given number of vectors live at once.
func sumVectors(count int) func(*File) {
	return func(f *File) {
		from := f.WordParam("words")
		vectors := make([]reg.VecVirtual, count)
		for i := range vectors {
			vectors[i] = f.YMM()
			f.VMOVDQU(At(from, 32*i), vectors[i])
		}
		for _, v := range vectors[1:] {
			f.VPADDQ(v, vectors[0], vectors[0])
		}
		f.VMOVDQU(vectors[0], At(from, 0))
	}
}

func TestAKernelStaysWithinItsInstructionSet(t *testing.T) {
	for name, c := range map[string]struct {
		body    func(*File)
		refusal string
	}{
		"every register":     {sumVectors(16), ""},
		"one register more":  {sumVectors(17), "kernel k needs register Y16, which AVX2 lacks"},
		"a declared feature": {func(f *File) { f.POPCNTQ(f.WordParam("words"), f.GP64()) }, ""},
		"an undeclared one":  {func(f *File) { f.PEXTQ(f.WordParam("words"), f.WordParam("words"), f.GP64()) }, "kernel k uses PEXTQ, which needs BMI2"},
		"a wrong operand":    {func(f *File) { f.ADDQ(f.YMM(), f.GP64()) }, "kernel k, after 0 instructions: bad operands"},
		"half a parameter":   {func(f *File) { f.Load(f.Param("words"), f.GP32()) }, "through a register of 4 bytes"},
		"a wider vector":     {func(f *File) { f.VMOVDQU64(At(f.WordParam("words"), 0), f.ZMM()) }, "which needs AVX512F"},
	} {
		f := NewFile(isa.AVX2)
		f.Kernel(emit.Stub{Name: "k", Signature: "(words *uint64)"}, func() { c.body(f) })
		_, err := f.Finish()
		if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}

// AVX-512 is a family of features, and CPUs differ in which they have.
func TestEachExtensionOfAVX512MustBeDeclared(t *testing.T) {
	for feature, instruction := range map[string]func(f *File, v reg.VecVirtual){
		"AVX512CD":        func(f *File, v reg.VecVirtual) { f.VPLZCNTQ(v, v) },
		"AVX512VBMI":      func(f *File, v reg.VecVirtual) { f.VPERMB(v, v, v) },
		"AVX512VBMI2":     func(f *File, v reg.VecVirtual) { f.VPCOMPRESSB(v, v) },
		"AVX512VPOPCNTDQ": func(f *File, v reg.VecVirtual) { f.VPOPCNTQ(v, v) },
		"AVX512BITALG":    func(f *File, v reg.VecVirtual) { f.VPOPCNTB(v, v) },
		"AVX512VL":        func(f *File, v reg.VecVirtual) { f.VPOPCNTB(v.AsY(), v.AsY()) },
	} {
		generate := func(set *isa.Set) error {
			f := NewFile(set)
			f.Kernel(emit.Stub{Name: "k", Signature: "()"}, func() { instruction(f, f.ZMM()) })
			_, err := f.Finish()
			return err
		}
		if err := generate(isa.AVX512); err != nil {
			t.Errorf("with %s: %v", feature, err)
		}
		without := *isa.AVX512
		without.Features = slices.DeleteFunc(slices.Clone(without.Features), func(f isa.Feature) bool { return f.Name == feature })
		if err := generate(&without); err == nil || !strings.Contains(err.Error(), "which needs "+feature+":") {
			t.Errorf("without %s: got %v, want a refusal that names it", feature, err)
		}
	}
}

func TestAKernelClearsTheUpperHalvesBeforeItReturns(t *testing.T) {
	f := NewFile(isa.AVX2)
	f.Kernel(emit.Stub{Name: "k", Signature: "(words *uint64)"}, func() { sumVectors(2)(f) })
	assembly, err := f.Finish()
	if err != nil || !strings.Contains(string(assembly.Text), "\tVZEROUPPER\n\tRET\n") {
		t.Errorf("got %v and\n%s", err, assembly.Text)
	}
}

func TestCodeComesBeforeItsTables(t *testing.T) {
	f := NewFile(isa.AVX2)
	table := f.Constant("table", 1, 2)
	f.Kernel(emit.Stub{Name: "k", Signature: "()"}, func() { f.Word(table) })
	assembly, err := f.Finish()
	if _, afterCode, _ := strings.Cut(string(assembly.Text), "RET"); err != nil || !strings.Contains(afterCode, "DATA table") {
		t.Errorf("got %v and\n%s", err, assembly.Text)
	}
}
