package emit

import (
	"fmt"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/isa"
)

// A Stub is the Go view of an assembly function.
type Stub struct {
	Name      string
	Comment   string
	Signature string // the parameters and results
}

// Assembly is a rung's kernels in one instruction set.
type Assembly struct {
	Set   *isa.Set
	Text  []byte
	Stubs []Stub
}

// An Emitter writes a rung's kernels in one instruction set.
type Emitter func() (Assembly, error)

// assemblyFiles returns the files that give package pkg its assembly, by their
// names: the kernels and their declarations for each architecture, and
// placeholders for every other build. Their types are those of the
// package driver, below internal/solver. All emitters must give the same stubs.
func assemblyFiles(pkg, driver string, emitters []Emitter) (map[string][]byte, error) {
	files := map[string][]byte{}
	var arches []string
	var stubs []Stub
	for _, emitter := range emitters {
		a, err := emitter()
		if err != nil {
			return nil, err
		}
		stubs = a.Stubs
		declared, err := declarations(pkg, driver, a)
		if err != nil {
			return nil, err
		}
		head := fmt.Sprintf("%s\n\n//go:build %s\n", Header, a.Set.Constraint())
		files["kernels_"+a.Set.Arch+".s"] = append([]byte(head), a.Text...)
		files["kernels_"+a.Set.Arch+".go"] = declared
		arches = append(arches, "!"+a.Set.Arch)
	}
	elsewhere := strings.Join(arches, " && ")
	if len(arches) > 1 {
		elsewhere = "(" + elsewhere + ")"
	}
	var err error
	files["kernels_other.go"], err = placeholders(pkg, driver, elsewhere+" || purego", stubs)
	return files, err
}

// declarations returns the file that declares a package's assembly functions.
func declarations(pkg, driver string, a Assembly) ([]byte, error) {
	var s source
	s.begin(a.Set.Constraint(), pkg, Module+"/internal/solver/"+driver)
	for _, stub := range a.Stubs {
		s.line("\n// %s %s\n//\n//go:noescape", stub.Name, stub.Comment)
		s.line("func %s%s", stub.Name, stub.Signature)
	}
	return s.formatted()
}

// placeholders returns the file that lets a package compile without its assembly.
func placeholders(pkg, driver, constraint string, stubs []Stub) ([]byte, error) {
	var s source
	s.begin(constraint, pkg, Module+"/internal/solver/"+driver)
	s.line("\n// This build has no assembly. The rung says that it is unavailable before it gets here.")
	for _, stub := range stubs {
		s.blank()
		s.block("func "+stub.Name+stub.Signature, func() { s.line(`panic("built without assembly")`) })
	}
	return s.formatted()
}

// ColourStub returns the Go view of a kernel that package join describes, by
// the name of its Go twin. Every instruction set gives its kernels these names.
func ColourStub(twin string) Stub {
	kind := strings.TrimSuffix(twin, "Octets")
	signature := map[string]string{
		"sieve":   "(dst, keys []uint64, need uint64) int",
		"slice":   "(masks, keys []uint64)",
		"combine": "(dst, src []uint64, pairs []join.Pair)",
		"tally":   "(tile []uint64, table *join.Table, groups []join.Group)",
		"drain":   "(matrix []uint16, starts []uint32, tile []uint64, route *join.Route) bool",
		"match":   "(words *join.Words, hits []uint16, table *join.Table, probes []join.Probe) int",
		"record":  "(matrix []uint16, words *join.Words, hits []uint16, probes []join.Probe, keys []uint64) bool",
		"turn":    "(dst, src *join.Matrix, rows, cols int)",
		"dot":     "(a, b *join.Matrix, rows int, weights []uint16) uint64",
	}[kind]
	return Stub{Name: twin + "Vector", Comment: "is a join." + strings.ToUpper(kind[:1]) + kind[1:] + "Kernel.", Signature: signature}
}
