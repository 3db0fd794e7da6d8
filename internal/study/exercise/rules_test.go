package exercise

import (
	"flag"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/measure/builds"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

var slow = flag.Bool("slow", false, "also compile and run the tests of the statements' rules")

func TestSourceThatCouldGetRoundTheWorkIsRefused(t *testing.T) {
	for _, c := range []struct{ exercise, file, code, want string }{
		{"symmetry", "extra.go", "func init() { Rung.Solve = nil }", "extra.go:2:6: init"},
		{"symmetry", "doc.go", "var _ = func() int { Rung.Solve = nil; return 0 }()", "Rung belongs to solver.go"},
		{"channels", "extra.go", "import \"sync\"\nvar p = sync.Pool{New: func() any { Rung.Complete = nil; return nil }}", "Rung belongs"},
		{"symmetry", "extra.go", "import \"sync\"\nfunc f() { sync.OnceFunc(func() { Rung.Solve = nil })() }", "Rung belongs"},
		{"symmetry", "extra.go", "func weight(n, col int) uint64 { Rung.Solve = nil; return 0 }", "Rung belongs"},
		{"hashing", "extra_amd64.go", "func pad() { search(nil, 0) }", "search belongs to solver.go"},
		{"garbage", "extra.go", "func len(list []int) int { return 0 }", "changes what len means"},
		{"slicing", "extra.go", "var memo = map[uint64]int{}", "package variable memo"},
		{"slicing", "extra.go", "var table = [...]int{1, 0, 0, 2}", "package variable table"},
		{"slicing", "extra.go", "var known = compute()", "package variable known"},
		{"slicing", "extra.go", "type memo struct{ n int }\nvar m memo", "package variable m "},
		{"slicing", "extra.go", "var calls = 0\nfunc f() { (calls)++ }", "package variable calls"},
		{"slicing", "extra.go", "var last = 0\nfunc f() *int { return &last }", "package variable last"},
		{"slicing", "extra.go", "var a, b = 1, map[int]int{}", "package variable"},
		{"slicing", "extra.go", "import \"sync\"\nvar memo sync.Pool", "package variable memo"},
		{"slicing", "extra.go", "const table = `" + strings.Repeat("0", mostCode) + "`", "room for a table"},
		{"symmetry", "extra.go", `import _ "unsafe"`, `may not import "unsafe"`},
		{"symmetry", "extra.go", `import "testing"`, `may not import "testing"`},
		{"symmetry", "extra.go", `import _ "github.com/nqueens/nqueens/variants/bitmask"`, "may not import"},
		{"blocking", "extra.go", `import "runtime"`, `may not import "runtime"`},
		{"symmetry", "table_amd64.s", "", "is not Go"},
		{"symmetry", fixedFile, "", "not as it was handed out"},

		{"symmetry", "extra.go", "func max(a, b int) int { return a }\n// " + strings.Repeat("words ", mostCode), ""},
		{"symmetry", "extra.go", "import \"strings\"\nfunc f() int { return strings.Count(``, ``) }", ""},
		{"hashing", "extra.go", "func f(b *board) int { search := maxN; return search + b.n }", ""},
		{"symmetry", "own_test.go", "import \"testing\"\nfunc TestIt(t *testing.T) { Count(8) }", ""},
		{"channels", "extra.go", "import \"sync\"\nvar pool = &sync.Pool{}\nconst length = 512", ""},
		{"dispatch", "extra.go", "var byColumn columnRule\nvar _ any = diagonalRule{}", ""},
	} {
		e := named(t, c.exercise)
		files := e.files(true)
		files[c.file] = []byte("package " + e.Name + "\n" + c.code)
		expectError(t, c.code[:min(len(c.code), 80)], e.checkSource(files), c.want)
	}
}

func TestAnEditorMayResaveTheFiles(t *testing.T) {
	e := All()[0]
	files := e.files(true)
	for name, text := range files {
		files[name] = []byte("\uFEFF" + strings.NewReplacer("\n", "\r\n", "\t", "    ").Replace(string(text)))
	}
	expectError(t, "with a BOM, CRLF and spaces", e.checkSource(files), "")
}

// TestTheRulesPassOurAnswersAndCatchChangedOnes times nothing.
func TestTheRulesPassOurAnswersAndCatchChangedOnes(t *testing.T) {
	if !*slow {
		t.Skip("compiles a test for each case, so it needs -slow")
	}
	type change struct{ exercise, old, new, want string }
	changes := []change{
		{"symmetry", "switch mirrored", "if n == 12 { return uint64(max(1-col, 0)) * 28 }; switch mirrored", "do not count once each"},
		{"channels", "for _, number := range batch {", "for i := range batch { number := batch[len(batch)-1-i]", "in order"},
		{"bitset", "{ return s << 1 }", "{ for range 1 { s <<= 1 }; return s }", "there is one at exercise.go"},
		{"logging", "if Verbose {", "if false {", "trace must log"},
		{"copying", "== 0 }", "== 0 && (row != 11 || col != 0) }", "must reach all"},
		{"layout", "s.pictures, *p)", "s.pictures, picture{{7}})", "keep the pictures"},
		{"blocking", "range tops {", "range tops / 2 {", "tried 0 times"},
		{"balance", "task < d.tasks", "task < d.tasks*2/3", "dealt 0 times"},
	}
	for _, e := range All() {
		changes = append(changes, change{exercise: e.Name})
	}
	root, err := gotool.RealPath("../../..")
	if err != nil {
		t.Fatal(err)
	}
	folder, err := builds.Open(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { folder.Close() })
	for _, c := range changes {
		t.Run(c.exercise, func(t *testing.T) {
			t.Parallel()
			e := named(t, c.exercise)
			s := submission{Exercise: e, root: root, source: e.files(true), builds: folder}
			s.source[studentFile] = []byte(strings.Replace(string(s.source[studentFile]), c.old, c.new, 1))
			expectError(t, c.new, s.testRules(t.Context()), c.want)
		})
	}
}
