package inspection

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/cover"

	"github.com/nqueens/nqueens/internal/measure/gobench"
	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// A block is a stretch of statements without a branch, and how often it ran in one operation.
type block struct {
	file string // its key
	cover.ProfileBlock
	runs Mean
}

// countRuns returns the blocks of each file by its key, from a build that counts them.
func (w *watch) countRuns(ctx context.Context) (map[string][]block, error) {
	counting, err := w.buildCounting(ctx)
	if err != nil {
		return nil, err
	}
	counts, err := perOperation(ctx, w, counting.coverage)
	blocks := map[string][]block{}
	for b, runs := range counts {
		b.runs = runs
		blocks[b.file] = append(blocks[b.file], b)
	}
	for _, all := range blocks {
		slices.SortFunc(all, func(a, b block) int { return cmp.Or(a.StartLine-b.StartLine, a.StartCol-b.StartCol) })
	}
	return blocks, err
}

func (w *watch) buildCounting(ctx context.Context) (counting Program, err error) {
	var covered []string
	for _, pkg := range w.shown {
		// Go's runtime uses these, so counting in them would compile the whole library again.
		if !strings.HasPrefix(pkg.ImportPath, "internal/") || pkg.ImportPath == w.own.ImportPath {
			covered = append(covered, pkg.ImportPath)
		}
	}
	counting = *w.Program
	counting.build.Profile = "" // it would change no count
	if w.showsTests() && !w.readOnly {
		counting.build.Overlay, err = w.countingTests(ctx)
		if err != nil {
			return counting, err
		}
	}
	counting.Path, err = counting.build.TestBinary(ctx, "-ldflags=-s -w", "-covermode=count", "-coverpkg="+strings.Join(covered, ","))
	return counting, err
}

// saveCounts is the source of a test file. Its benchmark runs after the inspected one,
// and writes the counters of the test files in the format of a coverage profile.
const saveCounts = `package %s_test

import (
	inspectionFmt "fmt"
	inspectionOS "os"
	inspectionTesting "testing"
	%s
)

func Benchmark` + lastBenchmark + `(b *inspectionTesting.B) {
	out, err := inspectionOS.Create(inspectionOS.Getenv("` + countsVariable + `"))
	if err != nil {
		b.Fatal(err)
	}
	defer out.Close()
	inspectionFmt.Fprintln(out, "mode: count")
	save := func(file string, counts, places []uint32) {
		for i, count := range counts {
			first, last, columns := places[3*i], places[3*i+1], places[3*i+2]
			inspectionFmt.Fprintf(out, "%%s:%%d.%%d,%%d.%%d 1 %%d\n", file, first, columns&0xffff, last, columns>>16, count)
		}
	}
	%s
	b.SkipNow()
}
`

const (
	lastBenchmark  = "InspectionSavesCounts"
	countsVariable = "INSPECTION_COUNTS" // in the environment: the file that it saves them to
)

// countingTests returns an overlay in which the test files count their blocks too. go test -cover leaves those out.
func (w *watch) countingTests(ctx context.Context) (map[string][]byte, error) {
	overlay := map[string][]byte{}
	var imports, calls string
	for i, base := range slices.Concat(w.own.TestGoFiles, w.own.XTestGoFiles) {
		file, counters := filepath.Join(w.own.Dir, base), fmt.Sprint("InspectionCounters", i)
		if file == w.addedFile() {
			continue
		}
		source, err := gotool.Command{Dir: w.build.Dir}.Output(ctx, "tool", "cover", "-mode=count", "-var="+counters, file)
		if err != nil {
			return nil, err
		}
		overlay[file] = source
		if i < len(w.own.TestGoFiles) {
			imports, counters = fmt.Sprintf("inspected %q", w.own.ImportPath), "inspected."+counters
		}
		calls += fmt.Sprintf("save(%q, %s.Count[:], %[2]s.Pos[:])\n", path.Join(w.own.ImportPath, base), counters)
	}
	overlay[w.addedFile()] = fmt.Appendf(nil, saveCounts, w.own.Name, imports, calls)
	return overlay, nil
}

// coverage runs a program that counts, and returns how often each block ran.
func (p *Program) coverage(ctx context.Context, one pass) (map[block]Mean, error) {
	ofCode, err := p.build.NewPath("code.txt")
	if err != nil {
		return nil, err
	}
	ofTests := ofCode + ".tests"
	flags := []string{"-test.coverprofile=" + ofCode, "-test.bench=" + gobench.Pattern(one.benchmark) + "|" + gobench.Pattern(lastBenchmark)}
	if _, err := p.run(ctx, one, gobench.Options{Flags: flags, Env: []string{countsVariable + "=" + ofTests}}); err != nil {
		return nil, err
	}
	counts := map[block]Mean{}
	for _, file := range []string{ofCode, ofTests} {
		profiles, err := cover.ParseProfiles(file)
		if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
		for _, profile := range profiles {
			for _, b := range profile.Blocks {
				runs := Mean(b.Count)
				b.Count = 0 // so that the block is the same key in both passes
				counts[block{file: profile.FileName, ProfileBlock: b}] = runs
			}
		}
	}
	return counts, nil
}

func (w *watch) countedAnyRun() bool {
	for _, blocks := range w.blocks {
		if slices.ContainsFunc(blocks, func(b block) bool { return b.runs > 0 }) {
			return true
		}
	}
	return false
}

// runsAt returns the runs of the block that holds a position, or nil if none does.
func runsAt(blocks []block, at token.Position) (runs *Mean) {
	for _, b := range blocks {
		hasBegun := b.StartLine < at.Line || b.StartLine == at.Line && b.StartCol <= at.Column
		hasEnded := b.EndLine < at.Line || b.EndLine == at.Line && b.EndCol < at.Column
		if hasBegun && !hasEnded {
			runs = new(b.runs) // where two blocks touch, the later one wins
		}
	}
	return runs
}

// markRuns gives the lines of a declaration their run counts. lineAt returns the line with a number.
func markRuns(declaration ast.Decl, positions *token.FileSet, blocks []block, lineAt func(int) *Line) {
	position := func(pos token.Pos) token.Position { return positions.PositionFor(pos, false) }
	// mark gives the lines from first to last the runs at a position, unless an earlier statement has marked them.
	mark := func(first, last, at token.Pos) {
		for number := position(first).Line; number <= position(last).Line; number++ {
			if lineAt(number).Runs == nil {
				lineAt(number).Runs = runsAt(blocks, position(at))
			}
		}
	}
	markLoop := func(loop ast.Stmt, body *ast.BlockStmt) {
		mark(loop.Pos(), body.Lbrace, loop.Pos())
		lineAt(position(loop.Pos()).Line).Iterations = runsAt(blocks, position(body.Lbrace+1))
	}
	for node := range ast.Preorder(declaration) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			mark(node.Pos(), node.Body.Lbrace, node.Body.Lbrace+1)
		case *ast.ForStmt:
			markLoop(node, node.Body)
		case *ast.RangeStmt:
			markLoop(node, node.Body)
		case *ast.IfStmt:
			mark(node.Pos(), node.Body.Lbrace, node.Pos())
		case *ast.CaseClause:
			mark(node.Pos(), node.Colon, node.Colon+1)
		case *ast.CommClause:
			mark(node.Pos(), node.Colon, node.Colon+1)
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			mark(node.Pos(), node.Pos(), node.Pos())
		case *ast.BlockStmt, *ast.LabeledStmt, *ast.EmptyStmt:
			// These only hold other statements.
		case ast.Stmt:
			last := node.End()
			if literal := firstFunctionLiteral(node); literal != nil {
				last = literal.Body.Lbrace // its body runs when it is called
			}
			mark(node.Pos(), last, node.Pos())
		}
	}
}

func firstFunctionLiteral(root ast.Node) *ast.FuncLit {
	for node := range ast.Preorder(root) {
		if literal, ok := node.(*ast.FuncLit); ok {
			return literal
		}
	}
	return nil
}
