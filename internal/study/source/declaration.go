package source

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/internal/sys/gotool"
)

// rungVariable is the variable through which the harness reaches a rung's code.
const rungVariable = "Rung"

// A declaration is one function, method, type, or group of constants or variables.
type declaration struct {
	Excerpt
	node ast.Decl
	// reachedBy has the names that lead to it. A method is reached by its type's.
	reachedBy []string
	// otherSizes has the cases of a switch on n that are left out of the text.
	otherSizes []ast.Node
}

func declarations(positions *token.FileSet, file *ast.File, text string) (all []*declaration) {
	lines := strings.Split(text, "\n")
	lineOf := func(pos token.Pos) int { return positions.PositionFor(pos, false).Line }
	for _, node := range file.Decls {
		d := &declaration{node: node, otherSizes: otherSizes(node)}
		var comment *ast.CommentGroup
		switch node := node.(type) {
		case *ast.FuncDecl:
			comment = node.Doc
			d.Name = gotool.FunctionName(node)
			owner, _, _ := strings.Cut(d.Name, ".")
			d.reachedBy = []string{owner}
		case *ast.GenDecl:
			comment = node.Doc
			d.reachedBy = declaredNames(node)
			if len(d.reachedBy) == 0 {
				continue // imports
			}
			d.Name = d.reachedBy[0]
		}
		d.File, d.Line = positions.File(node.Pos()).Name(), lineOf(node.Pos())
		if comment != nil {
			d.Line = lineOf(comment.Pos())
		}
		var kept []string
		for line := d.Line; line <= lineOf(node.End()); line++ {
			holdsLine := func(clause ast.Node) bool { return lineOf(clause.Pos()) <= line && line <= lineOf(clause.End()) }
			if !slices.ContainsFunc(d.otherSizes, holdsLine) {
				kept = append(kept, lines[line-1])
			}
		}
		d.Text = strings.Join(kept, "\n")
		all = append(all, d)
	}
	return all
}

// spell returns a name or a literal as it is written, and a type without any * or
// type parameters. It returns "" for other expressions. Package go/types could
// do it, but setting that up would slow the start of every command.
func spell(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.BasicLit:
		return e.Value
	case *ast.SelectorExpr:
		return spell(e.X) + "." + e.Sel.Name
	case *ast.StarExpr:
		return spell(e.X)
	case *ast.IndexExpr:
		return spell(e.X)
	case *ast.IndexListExpr:
		return spell(e.X)
	}
	return ""
}

func declaredNames(group *ast.GenDecl) (names []string) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// otherSizes finds each switch on n that has a case for Size, and returns its cases for other sizes.
func otherSizes(root ast.Node) (clauses []ast.Node) {
	for node := range ast.Preorder(root) {
		choice, ok := node.(*ast.SwitchStmt)
		if !ok || spell(choice.Tag) != "n" {
			continue
		}
		var others []ast.Node
		hasSize := false
		for _, statement := range choice.Body.List {
			values := statement.(*ast.CaseClause).List
			if len(values) != 1 {
				continue
			}
			size, err := strconv.Atoi(spell(values[0]))
			if size == Size {
				hasSize = true
			} else if err == nil {
				others = append(others, statement)
			}
		}
		if hasSize {
			clauses = append(clauses, others...)
		}
	}
	return clauses
}

func (f *folder) lookup(name string) *declaration {
	for _, d := range f.declarations {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// reached returns the declarations that Rung leads to, in the order of the files.
// It goes by names alone, so a local variable may bring in a function of the same name.
func (f *folder) reached() []*declaration {
	isReached := map[*declaration]bool{}
	var follow func(name string)
	follow = func(name string) {
		for _, d := range f.declarations {
			if isReached[d] || !slices.Contains(d.reachedBy, name) {
				continue
			}
			isReached[d] = true
			for _, used := range d.uses() {
				follow(used)
			}
		}
	}
	follow(rungVariable)
	follow("init")
	return slices.DeleteFunc(slices.Clone(f.declarations), func(d *declaration) bool { return !isReached[d] })
}

// uses returns the names that the declaration mentions, less those after a dot.
func (d *declaration) uses() (names []string) {
	ast.PreorderStack(d.node, nil, func(node ast.Node, parents []ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			selector, isSelected := parents[len(parents)-1].(*ast.SelectorExpr)
			if !isSelected || selector.Sel != name {
				names = append(names, name.Name)
			}
		}
		return !slices.Contains(d.otherSizes, node)
	})
	return names
}

// goCode returns the rung's own code, without the declarations of assembly functions.
func (f *folder) goCode() (code []Excerpt) {
	for _, d := range f.reached() {
		function, isFunction := d.node.(*ast.FuncDecl)
		if !isFunction || function.Body != nil {
			code = append(code, d.Excerpt)
		}
	}
	return code
}

// driver returns the type of the variable Rung, such as backtrack.Rung.
func (f *folder) driver() string {
	d := f.lookup(rungVariable)
	if d == nil {
		return ""
	}
	for node := range ast.Preorder(d.node) {
		if value, ok := node.(*ast.CompositeLit); ok {
			return spell(value.Type)
		}
	}
	return ""
}
