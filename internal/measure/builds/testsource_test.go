package builds

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const someTests = `package p

import (
	"math/rand"
	"testing"
)

const (
	small = iota
	large
)

type input struct{ size int }

func (i input) Len() int { return i.size + 1 }

func helper() input { return input{large} }

func unused() int { return 1 }

func TestMain(m *testing.M) { m.Run() }

func BenchmarkA(b *testing.B) { use(helper(), rand.Int()) }
`

func sourceOf(text string) *testSource {
	s := &testSource{declarations: map[string][]declaration{}}
	s.addFile([]byte(text))
	return s
}

func TestABenchmarkDiffersByAllThatItReaches(t *testing.T) {
	for _, edit := range []struct {
		old, new string
		differs  bool
	}{
		{"func helper", "\n\n// A comment.\nfunc helper", false},
		{"{ use(helper(), rand.Int()) }", "{\n\tuse(helper(), rand.Int())\n}", false},
		{"return 1", "return 2", false},
		{"rand.Int()", "rand.Int31()", true},
		{"input{large}", "input{small}", true},
		{"small = iota", "small = iota + 1", true},
		{"size + 1", "size + 2", true},
		{"math/rand", "math/rand/v2", true},
		{"m.Run()", "setUp(); m.Run()", true},
		{"func helper", "//go:noinline\nfunc helper", true},
		{"func unused() int", "func init()", true},
		{`"testing"`, `"testing"; _ "image/png"`, true},
	} {
		p := TestProgram{own: sourceOf(someTests), last: sourceOf(strings.Replace(someTests, edit.old, edit.new, 1))}
		if got := p.SourceDiffers("BenchmarkA"); got != edit.differs {
			t.Errorf("%q for %q: differs is %v", edit.new, edit.old, got)
		}
	}
}

func TestARenamedBenchmarkIsKnownByItsSource(t *testing.T) {
	later := sourceOf(strings.Replace(someTests, "BenchmarkA", "BenchmarkB", 1) + "func BenchmarkC(b *testing.B) {}\nfunc Benchmarking() {}")
	if want := []string{"BenchmarkB", "BenchmarkC"}; !slices.Equal(later.benchmarks, want) {
		t.Errorf("found %q", later.benchmarks)
	}
	if got := sourceOf(someTests).renamedIn(later); !maps.Equal(got, map[string]string{"BenchmarkA": "BenchmarkB"}) {
		t.Errorf("renamed: %v", got)
	}
}
