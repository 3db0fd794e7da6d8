package emit

import (
	"fmt"
	"strings"
)

// A control writes the code that moves between rows.
type control interface {
	// start writes the end of complete, which hands the loaded state to the search.
	start(s *search)
	// functions writes the search itself.
	functions(s *search)
}

// stateParams declares the state as parameters, with the masks named for level l.
func (s *search) stateParams(l level) string {
	name, typ := s.state.shared()
	params := strings.TrimSpace(name + " " + typ)
	if masks := s.state.masks(); masks != nil {
		params = list(params, l.names(masks...)+" uint32")
	}
	return list(params, s.observerParam())
}

// stateArgs passes the state, with the given values for the masks.
func (s *search) stateArgs(masks string) string {
	name, _ := s.state.shared()
	return list(name, masks, s.observerArg())
}

// loadedState passes the state as complete has built it.
func (s *search) loadedState() string { return s.stateArgs(anyRow.names(s.state.masks()...)) }

// anySize is the part of a control whose one function serves every size.
type anySize struct{}

func (anySize) start(s *search) {
	s.line("return %s(%s)", s.name("search"), list("n, len(prefix)", s.loadedState()))
}

// function writes the frame of search around body.
func (anySize) function(s *search, body func()) {
	s.function(s.name("search")+" counts the ways to fill row and all rows below it.", s.name("search")+"("+list("n, row int", s.stateParams(anyRow))+") uint64", func() {
		if s.state.masks() != nil {
			s.line("// n is below 32, so n&31 is n. Saying so spares the code that Go adds for a longer shift.")
			s.line("all := uint32(1)<<uint(n&31) - 1 // a bit for each column")
		}
		s.line("var count uint64")
		body()
	})
}

// recursive goes down a row by calling itself.
type recursive struct{ anySize }

func (r recursive) functions(s *search) {
	r.function(s, func() {
		s.eachSafeSquare(anyRow, true, func() {
			s.solutionOnLastRow()
			masks := s.state.place(s, anyRow)
			s.line("count += %s(%s)", s.name("search"), list("n, row+1", s.stateArgs(masks)))
			s.backtrack(anyRow)
		})
		s.line("return count")
	})
}

// stack goes down a row by saving its place in an array.
type stack struct{ anySize }

func (st stack) functions(s *search) {
	c, masks := s.state.cursor(anyRow), s.state.masks()
	saved := append([]string{c.name}, masks...)
	popped := make([]string, len(saved))
	for i, name := range saved {
		popped[i] = "stack[row]." + name
	}

	s.line("\n// A frame is where the search of a row stood when it went down to the next.")
	s.block("type frame struct", func() { s.line("%s %s", anyRow.names(saved...), c.typ) })

	st.function(s, func() {
		s.line("var stack [maxN]frame")
		s.line("top := row")
		s.line("%s := %s", c.name, c.first)
		s.line("rows:")
		s.block("for", func() {
			s.eachSafeSquare(anyRow, false, func() {
				s.solutionOnLastRow()
				next := s.state.place(s, anyRow)
				s.line("// Push, in place of a call.")
				s.line("stack[row] = frame{%s}", anyRow.names(saved...))
				s.line("row++")
				if masks != nil {
					s.line("%s = %s", anyRow.names(masks...), next)
				}
				s.line("%s = %s", c.name, c.first)
				s.line("continue rows")
			})
			s.block("if row == top", func() { s.line("return count") })
			s.line("// Pop, in place of a return, and move on to the next square.")
			s.line("row--")
			s.line("%s = %s", anyRow.names(saved...), list(popped...))
			s.backtrack(anyRow)
			s.line("%s", c.advance)
		})
	})
}

// unrolled has a function for each size, with a nested loop for each row.
type unrolled struct{}

// sizes returns those that leave a row to search; complete answers for the others.
func (unrolled) sizes(s *search) []int {
	var sizes []int
	for n := s.sizes.Min; n <= s.sizes.Max; n++ {
		if s.depth(n) < n {
			sizes = append(sizes, n)
		}
	}
	return sizes
}

func (u unrolled) start(s *search) {
	s.block("switch n", func() {
		for _, n := range u.sizes(s) {
			s.line("case %d:", n)
			s.line("return search%d(%s)", n, s.loadedState())
		}
	})
	s.line(`panic("no search function for this board size")`)
}

func (u unrolled) functions(s *search) {
	for _, n := range u.sizes(s) {
		u.function(s, n)
	}
}

// function writes the search of one size.
func (u unrolled) function(s *search, n int) {
	top := s.depth(n)
	s.function(fmt.Sprintf("search%d counts the ways to fill a board of size %[1]d from row %d down.", n, top),
		fmt.Sprintf("search%d(%s) uint64", n, s.stateParams(fixedRow(n, top))), func() {
			if s.state.masks() != nil {
				s.line("const all = 1<<%d - 1", n)
			}
			s.line("var count uint64")
			u.rows(s, n, top)
			s.line("return count")
		})
}

// rows writes the loop for row, with the loops for all later rows inside it.
func (u unrolled) rows(s *search, n, row int) {
	l, masks := fixedRow(n, row), s.state.masks()
	switch {
	case row < n-1:
		s.eachSafeSquare(l, true, func() {
			if next := s.state.place(s, l); masks != nil {
				s.line("%s := %s", fixedRow(n, row+1).names(masks...), next)
			}
			u.rows(s, n, row+1)
			s.backtrack(l)
		})
	case masks == nil:
		s.eachSafeSquare(l, true, func() { s.solution(l) })
	default:
		c := s.state.cursor(l)
		s.line("// One column is left, so the last row needs no loop.")
		s.block("if "+c.name+" := "+c.first+"; "+c.more, func() { s.solution(l) })
	}
}
