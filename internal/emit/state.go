package emit

import "fmt"

// A state writes the code that knows which squares are attacked.
type state interface {
	// declare writes the types and helpers that the other fragments use.
	declare(s *search)
	// load writes statements that build the state from n and prefix.
	load(s *search)
	// shared is the variable that all rows update in place, if there is one.
	shared() (name, typ string)
	// masks are the variables of which each row has its own copy.
	masks() []string
	// cursor describes the walk along one row.
	cursor(l level) cursor
	// try writes any preparation for the square under the cursor, and returns
	// the condition that it is attacked, or "" if the cursor visits only safe squares.
	try(s *search, l level) (attacked string)
	// place writes the placing of a queen, and returns the next row's masks.
	place(s *search, l level) (masks string)
	// lift undoes place.
	lift(s *search, l level)
}

// A cursor is the parts of a for statement that walks along a row.
type cursor struct {
	name, typ            string
	first, more, advance string
	column               string // the column that the cursor is on
}

// everyColumn is the part of a state that tries each square in turn and keeps no masks.
type everyColumn struct{}

func (everyColumn) masks() []string { return nil }

func (everyColumn) cursor(l level) cursor {
	col := l.names("col")
	return cursor{name: col, typ: "int", first: "0", more: col + " < " + l.n, advance: col + "++", column: col}
}

// scan keeps each row's column, and looks at every earlier queen.
type scan struct{ everyColumn }

func (scan) shared() (name, typ string) { return "queens", "[]int" }

func (scan) declare(s *search) {
	s.function("promising reports whether the queen in row is safe from all earlier ones.",
		"promising("+list("queens []int, row int", s.observerParam())+") bool", func() {
			s.block("for earlier := 0; earlier < row; earlier++", func() {
				s.report("Compare", "earlier")
				s.text(`
					// Two queens share a diagonal when they are as many columns as rows apart.
					gap := queens[row] - queens[earlier]
					if gap == 0 || gap == row-earlier || gap == earlier-row {
						return false
					}`)
			})
			s.line("return true")
		})
}

func (scan) load(s *search) {
	s.line("queens := make([]int, maxN) // the column of each row's queen")
	s.line("copy(queens, prefix)")
}

func (scan) try(s *search, l level) string {
	s.line("queens[%s] = %s", l.row, l.names("col"))
	return "!promising(" + list("queens", l.row, s.observerArg()) + ")"
}

// The queen is in the array from try on, and the next try overwrites it.
func (scan) place(*search, level) string { return "" }
func (scan) lift(*search, level)         {}

// tables keeps a flag for each column and diagonal.
type tables struct{ everyColumn }

func (tables) shared() (name, typ string) { return "taken", "*lines" }

func (tables) declare(s *search) {
	s.blank()
	s.text(`
		// lines has a flag for each column and diagonal that holds a queen.
		type lines struct {
			cols [maxN]bool
			diag [2 * maxN]bool // col-row is the same all along a diagonal
			anti [2 * maxN]bool // and col+row along an antidiagonal
		}

		// attack reports whether any line through a square holds a queen.
		func (l *lines) attack(row, col int) bool {
			return l.cols[col] || l.diag[col-row+maxN] || l.anti[col+row]
		}

		// set marks or clears the three lines through a square.
		func (l *lines) set(row, col int, queen bool) {
			l.cols[col], l.diag[col-row+maxN], l.anti[col+row] = queen, queen, queen
		}`)
}

func (tables) load(s *search) {
	s.line("taken := new(lines)")
	s.block("for row, col := range prefix", func() { s.line("taken.set(row, col, true)") })
}

func (tables) try(_ *search, l level) string {
	return fmt.Sprintf("taken.attack(%s, %s)", l.row, l.names("col"))
}

func (tables) place(s *search, l level) string {
	s.line("taken.set(%s, %s, true)", l.row, l.names("col"))
	return ""
}

func (tables) lift(s *search, l level) { s.line("taken.set(%s, %s, false)", l.row, l.names("col")) }

// bitmask keeps the attacked squares of the current row in three words.
type bitmask struct{}

func (bitmask) shared() (name, typ string) { return "", "" }
func (bitmask) masks() []string            { return []string{"cols", "diag", "anti"} }
func (bitmask) declare(*search)            {}

func (b bitmask) load(s *search) {
	s.text(`
		// Bit c of a mask is set if a queen attacks column c of the current row: down
		// its column, its diagonal or its antidiagonal. From one row to the next the
		// diagonals move a column to either side, which is a shift.
		var cols, diag, anti uint32`)
	s.block("for _, col := range prefix", func() {
		s.line("bit := uint32(1) << uint(col)")
		s.line("cols, diag, anti = %s", b.next(anyRow))
	})
}

func (bitmask) cursor(l level) cursor {
	free := l.names("free")
	return cursor{
		name: free, typ: "uint32",
		first:   fmt.Sprintf("all &^ (%s | %s | %s)", l.names("cols"), l.names("diag"), l.names("anti")),
		more:    free + " != 0",
		advance: fmt.Sprintf("%s &= %[1]s - 1", free),
		column:  "bits.TrailingZeros32(" + free + ")",
	}
}

func (bitmask) try(*search, level) string { return "" }

func (b bitmask) place(s *search, l level) string {
	comment := ""
	if l == anyRow {
		comment = " // the lowest free square; free &= free - 1 clears it"
	}
	s.line("%s := %s & -%[2]s%s", l.names("bit"), l.names("free"), comment)
	return b.next(l)
}

func (bitmask) next(l level) string {
	return fmt.Sprintf("%s|%s, (%s|%[2]s)<<1, (%[4]s|%[2]s)>>1", l.names("cols"), l.names("bit"), l.names("diag"), l.names("anti"))
}

// Each row has its own masks, so there is nothing to undo.
func (bitmask) lift(*search, level) {}
