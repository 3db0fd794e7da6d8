// Gen writes every generated file of the module. Run it with go generate at the root.
//
// It imports no generated code, so it works after all of that has been deleted.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/emit/asm"
	"github.com/nqueens/nqueens/internal/unit"
)

// specRungs are the rungs that are points among the 18 specs.
var specRungs = []struct {
	name string
	spec emit.Spec
}{
	{"recursive", emit.Spec{State: emit.Scan, Control: emit.Recursive, Symmetry: emit.None}},
	{"iterative", emit.Spec{State: emit.Scan, Control: emit.Stack, Symmetry: emit.None}},
	{"tables", emit.Spec{State: emit.Tables, Control: emit.Recursive, Symmetry: emit.None}},
	{"bitmask", emit.Spec{State: emit.Bitmask, Control: emit.Recursive, Symmetry: emit.None}},
	{"unrolled", emit.Spec{State: emit.Bitmask, Control: emit.Unrolled, Symmetry: emit.None}},
	{"mirror", emit.Spec{State: emit.Bitmask, Control: emit.Unrolled, Symmetry: emit.Mirror}},
}

// Unrolled code grows with every size, so it stops where its running time
// passes an hour; its twins, which only teach and check, stop at minutes.
const (
	unrolledMaxN     = 20
	unrolledTwinMaxN = 16
)

// generate returns every generated file, by its slash-separated path from the module root.
func generate() (map[string][]byte, error) {
	out := output{files: map[string][]byte{}}
	for _, rung := range specRungs {
		maxN, twinMaxN := unit.MaxN, unit.MaxN
		if rung.spec.Control == emit.Unrolled {
			maxN, twinMaxN = unrolledMaxN, unrolledTwinMaxN
		}
		out.file("variants/" + rung.name + "/solver.go")(emit.Rung(rung.name, rung.spec, maxN))
		out.file("internal/twins/" + rung.name + "/twin.go")(emit.Twin(rung.name, rung.spec, twinMaxN))
	}
	out.file("variants/branchless/solver.go")(emit.BatchRung("branchless", false))
	out.file("variants/simd/solver.go")(emit.BatchRung("simd", true))
	out.file("variants/simd/twin_test.go")(emit.BatchTwin("simd"))
	out.assembly("simd", asm.Step, emit.Module+"/internal/batch")
	out.file("variants/meet/solver.go")(emit.MeetRung("meet", false))
	out.file("variants/meetsimd/solver.go")(emit.MeetRung("meetsimd", true))
	out.file("variants/meetsimd/twin_test.go")(emit.MeetTwin("meetsimd"))
	out.assembly("meetsimd", asm.Meet, emit.Module+"/internal/join")
	return out.files, out.err
}

// output collects files and errors.
type output struct {
	files map[string][]byte
	err   error
}

// file returns a function that records an emitter's result under path.
func (o *output) file(path string) func([]byte, error) {
	return func(text []byte, err error) {
		o.files[path] = text
		if err != nil {
			o.err = errors.Join(o.err, fmt.Errorf("%s: %w", path, err))
		}
	}
}

// assembly records a rung's kernels, their declarations, and their placeholders for other builds.
func (o *output) assembly(rung string, build func() (asm.Kernels, error), imports ...string) {
	kernels, err := build()
	dir := "variants/" + rung
	o.file(dir+"/kernels_amd64.s")(kernels.Assembly, err)
	o.file(dir + "/kernels_amd64.go")(emit.Declarations(rung, kernels.Stubs, imports...))
	o.file(dir + "/kernels_other.go")(emit.Placeholders(rung, kernels.Stubs, imports...))
}

func write(files map[string][]byte) error {
	if _, err := os.Stat("gen/main.go"); err != nil {
		return errors.New("run go generate in the module's root directory")
	}
	for path, text := range files {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, text) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("gen: ")
	files, err := generate()
	if err == nil {
		err = write(files)
	}
	if err != nil {
		log.Fatal(err)
	}
}
