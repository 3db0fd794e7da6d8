package inspection

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// This file puts counters into Go source. The go command's own coverage counters would not
// do: they leave out test files and conditions, and ignore the overlay that holds a revision.

// A counter is the number of an element of the array that all files share.
type counter int

// A sum gives the runs of a line: the counters in plus, less those in minus.
type sum struct{ plus, minus []counter }

func sumOf(c counter) sum { return sum{plus: []counter{c}} }

func (s sum) less(other sum) sum {
	return sum{slices.Concat(s.plus, other.minus), slices.Concat(s.minus, other.plus)}
}

// An insertion is text to put before a position.
type insertion struct {
	at   token.Pos
	text string
}

// An instrumenter plans the counters of one file.
type instrumenter struct {
	file       *token.File
	used       *counter
	lineAt     func(number int) *Line
	insertions []insertion
	before     map[token.Pos]counter
}

// source returns the file's text with the counters. No line moves.
func (in *instrumenter) source(text []byte, parsed *ast.File) (counting []byte) {
	insertions := append(in.insertions, insertion{parsed.Name.End(), `; import _ "unsafe"`})
	slices.SortStableFunc(insertions, func(a, b insertion) int { return int(a.at - b.at) })
	done := 0
	for _, i := range insertions {
		counting = fmt.Appendf(counting, "%s%s", text[done:in.file.Offset(i.at)], i.text)
		done = in.file.Offset(i.at)
	}
	return append(counting, text[done:]...)
}

// insert takes a new counter, and puts its increment into a format at a position.
func (in *instrumenter) insert(at token.Pos, format string) counter {
	*in.used++
	in.insertions = append(in.insertions, insertion{at, fmt.Sprintf(format, fmt.Sprintf("inspectionCounters[%d]++;", *in.used))})
	return *in.used
}

// countAt counts how often a position is reached, at which a statement may stand.
func (in *instrumenter) countAt(at token.Pos) sum {
	if in.before[at] == 0 {
		in.before[at] = in.insert(at, "%s")
	}
	return sumOf(in.before[at])
}

// countTest counts how often a condition is tested.
func (in *instrumenter) countTest(condition ast.Expr) sum {
	return sumOf(in.insert(condition.Pos(), " func() int { %s return 0 }() == 0 && "))
}

func (in *instrumenter) lineNumber(at token.Pos) int { return in.file.PositionFor(at, false).Line }

// head returns the lines of a node up to the first body in it, which has counters of its own.
func (in *instrumenter) head(node ast.Node) (lines []*Line) {
	last := node.End()
	for inner := range ast.Preorder(node) {
		if body, isBody := inner.(*ast.BlockStmt); isBody {
			last = min(last, body.Lbrace)
		}
	}
	return in.lines(node.Pos(), last)
}

func (in *instrumenter) lines(first, last token.Pos) (lines []*Line) {
	for number := in.lineNumber(first); number <= in.lineNumber(last); number++ {
		lines = append(lines, in.lineAt(number))
	}
	return lines
}

// mark gives lines their runs, unless something earlier on them has done so.
func mark(lines []*Line, runs sum) {
	for _, line := range lines {
		if line.runs == nil {
			line.runs = &runs
		}
	}
}

// visit plans the counters of a node. It is for ast.Inspect.
func (in *instrumenter) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GenDecl:
		return node.Tok == token.VAR // a constant cannot count
	case *ast.FuncDecl:
		mark(in.head(node), in.countAt(node.Body.Lbrace+1))
	case *ast.BlockStmt:
		in.statements(node.List)
	case *ast.CaseClause:
		in.statements(node.Body)
	case *ast.CommClause:
		in.statements(node.Body)
	case *ast.ForStmt:
		in.head(node)[0].iterations = new(in.countAt(node.Body.Lbrace + 1))
	case *ast.RangeStmt:
		in.head(node)[0].iterations = new(in.countAt(node.Body.Lbrace + 1))
	case *ast.IfStmt:
		if next, isElseIf := node.Else.(*ast.IfStmt); isElseIf {
			mark(in.head(next), in.countTest(next.Cond))
		}
	case *ast.BinaryExpr:
		// The right side of && or || is tested less often than the left.
		if (node.Op == token.LAND || node.Op == token.LOR) && in.lineNumber(node.Y.Pos()) > in.lineNumber(node.OpPos) {
			runs := in.countTest(node.Y)
			for _, line := range in.head(node.Y) {
				line.runs = &runs
			}
		}
	}
	return true
}

func (in *instrumenter) statements(list []ast.Stmt) {
	for i, statement := range list {
		if call, isCall := statement.(*ast.ExprStmt); isCall && strings.HasSuffix(types.ExprString(call.X), ".ResetTimer()") {
			in.markUntimed(list[:i])
		}
		switch statement.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
			continue
		}
		runs := in.countAt(statement.Pos())
		if labelled, hasLabel := statement.(*ast.LabeledStmt); hasLabel {
			runs.plus = append(runs.plus, in.jumpsTo(labelled.Label.Name, list)...)
			statement = labelled.Stmt
		}
		switch statement := statement.(type) {
		case *ast.BlockStmt, *ast.EmptyStmt:
			continue
		case *ast.SwitchStmt:
			in.cases(statement.Body.List, runs)
		case *ast.TypeSwitchStmt:
			in.cases(statement.Body.List, runs)
		case *ast.SelectStmt:
			in.cases(statement.Body.List, runs)
		}
		mark(in.head(statement), runs)
	}
}

// markUntimed marks the lines of statements, but for those with a function that may be called later.
func (in *instrumenter) markUntimed(list []ast.Stmt) {
	for _, statement := range list {
		for _, line := range in.lines(statement.Pos(), statement.End()) {
			line.untimed = line.untimed || !hasFunctionLiteral(statement)
		}
	}
}

// jumpsTo counts each goto to a label. They pass by the counter that stands before it.
func (in *instrumenter) jumpsTo(label string, list []ast.Stmt) (jumps []counter) {
	ast.Inspect(&ast.BlockStmt{List: list}, func(node ast.Node) bool {
		if jump, ok := node.(*ast.BranchStmt); ok && jump.Tok == token.GOTO && jump.Label.Name == label {
			jumps = append(jumps, in.countAt(jump.Pos()).plus...)
		}
		_, isLiteral := node.(*ast.FuncLit) // it has labels of its own
		return !isLiteral
	})
	return jumps
}

// cases gives each case the number of times that it is tested, and a default those that it is taken.
// A switch tests a case if no earlier one has matched. A select tests all of them.
func (in *instrumenter) cases(clauses []ast.Stmt, unmatched sum) {
	var fallenInto sum
	for _, clause := range clauses {
		if clause, isSelect := clause.(*ast.CommClause); isSelect {
			runs := unmatched
			if clause.Comm == nil {
				runs = in.countAt(clause.Colon + 1)
			}
			mark(in.lines(clause.Pos(), clause.Colon), runs)
			continue
		}
		clause := clause.(*ast.CaseClause)
		matched := in.countAt(clause.Colon + 1).less(fallenInto)
		if clause.List == nil {
			mark(in.lines(clause.Pos(), clause.Colon), matched)
		} else {
			mark(in.lines(clause.Pos(), clause.Colon), unmatched)
			unmatched = unmatched.less(matched)
		}
		fallenInto = sum{}
		for _, statement := range clause.Body {
			if jump, ok := statement.(*ast.BranchStmt); ok && jump.Tok == token.FALLTHROUGH {
				fallenInto = in.countAt(jump.Pos())
			}
		}
	}
}
