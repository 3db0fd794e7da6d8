package source

import (
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/solver/colour/bycolour"
	"github.com/nqueens/nqueens/internal/solver/unit"
)

// An example is the places that work through it: a rung's notes, and perhaps a page of docs.
type example struct {
	*testing.T
	texts map[string]string
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

func newExample(t *testing.T, rung string, pages ...string) example {
	e := example{t, map[string]string{"show " + rung: squeezed(lessonOf(t, rung).Text(Screen{Width: 80}))}}
	for _, page := range pages {
		text, err := os.ReadFile(filepath.Join(root, "docs", page))
		if err != nil {
			t.Fatal(err)
		}
		e.texts[page] = squeezed(string(text))
	}
	return e
}

// says checks that every place has some computed text, however it is spaced.
func (e example) says(format string, args ...any) {
	e.Helper()
	want := squeezed(fmt.Sprintf(format, args...))
	for place, text := range e.texts {
		if !strings.Contains(text, want) {
			e.Errorf("%s does not say %q", place, want)
		}
	}
}

// only returns the example as one place has it.
func (e example) only(place string) example {
	return example{e.T, map[string]string{place: e.texts[place]}}
}

// showsBoard checks the rows of a board in the notes. The pages have a picture instead.
func (e example) showsBoard(n int, rows []int, letters map[string][]square) {
	e.Helper()
	var want []string
	for _, row := range rows {
		line := slices.Repeat([]string{"."}, n)
		for letter, queens := range letters {
			for _, q := range queens {
				if q.row == row {
					line[q.col] = letter
				}
			}
		}
		want = append(want, fmt.Sprint(row), strings.Join(line, " "))
	}
	for place, text := range e.texts {
		if strings.HasPrefix(place, "show ") && !strings.Contains(text, strings.Join(want, " ")) {
			e.Errorf("%s does not have the board %q", place, want)
		}
	}
}

func TestTheExampleOfMeet(t *testing.T) {
	e := newExample(t, "meet", "meet.md")
	tops, bottoms := ways([]int{0, 1, 2}, []int{0, 2, 4}), ways([]int{3, 4, 5}, []int{1, 3, 5})
	var table []string
	for _, half := range slices.Concat(tops, bottoms) {
		holds := func(name func(square) int, lines ...int) string {
			return each(lines, func(line int) int {
				return bit(slices.ContainsFunc(half, func(q square) bool { return name(q) == line }))
			})
		}
		table = append(table, []string{"top", "bottom"}[half[0].row/3], columnsOf(half),
			holds(square.diagonal, -2, -1, 0, 1, 2), holds(square.antidiagonal, 3, 4, 5, 6, 7))
	}
	e.says("-2 -1 0 1 2 3 4 5 6 7 %s", strings.Join(table, " "))

	var solutions [][]square
	for _, top := range tops {
		for _, bottom := range bottoms {
			if fits(top, bottom...) {
				solutions = append(solutions, slices.Concat(top, bottom))
			}
		}
	}
	if len(solutions) != 1 {
		t.Fatalf("%d pairs fit", len(solutions))
	}
	solution := solutions[0]
	e.says("Only %s with %s does", columnsOf(solution[:3]), columnsOf(solution[3:]))
	top := solution[:3]
	e.only("meet.md").says("diagonal -2 %s diagonal 1 %s antidiagonal 3 %s antidiagonal 4 %s OR: clashes %s",
		holding(bottoms, square.diagonal, top[2]), holding(bottoms, square.diagonal, top[1]),
		holding(bottoms, square.antidiagonal, top[1]), holding(bottoms, square.antidiagonal, top[0]),
		across(bottoms, func(bottom []square) bool { return !fits(top, bottom...) }))
	e.showsBoard(6, linesOf(63), map[string][]square{"Q": solution})
	draw(t, "meet.svg", "One top half clashes with one bottom half, and fits another.",
		panel{title: "A clash", n: 6, cut: true, queens: slices.Concat(tops[1], bottoms[0])},
		panel{title: "A solution", n: 6, cut: true, queens: solution})

	// ranks checks the ranks of one board's columns or rows, and returns the higher.
	ranks := func(name string, letters []string, isWritten bool) (higher int) {
		for _, lines := range [][]int{{2, 1, 0}, {3, 4, 5}} {
			rank := 2*bit(letters[lines[0]] != letters[lines[1]]) + bit(letters[lines[1]] != letters[lines[2]])
			if isWritten {
				e.says("%s %d %d %d %s %02b = %[6]d", name, lines[0], lines[1], lines[2], each(lines, func(i int) string { return letters[i] }), rank)
			}
			higher = max(higher, rank)
		}
		return higher
	}
	var transpose []square
	for _, q := range solution {
		transpose = append(transpose, square{q.col, q.row})
	}
	var panels []panel
	for i, queens := range [][]square{solution, transpose} {
		columns, rows := marks(queens)
		title := fmt.Sprintf("Columns %d, rows %d", ranks("columns", columns, i == 0), ranks("rows", rows, i == 0))
		panels = append(panels, panel{title: title, n: 6, cut: true, marks: true, queens: queens})
	}
	draw(t, "meet-ranks.svg", "A solution and its transpose, with the letters and the ranks of their columns and rows.", panels...)
}

func TestTheExampleOfMeetsimd(t *testing.T) {
	e := newExample(t, "meetsimd", "meet.md")
	const left = 0b0101
	right := []int{0b0010, 0b0110, 0b1000, 0b1001}
	binary := func(keys []int, of func(key int) int) string {
		return each(keys, func(key int) string { return fmt.Sprintf("%04b", of(key)) })
	}
	union := func(key int) int { return key | left }
	clashes := func(key int) bool { return key&left != 0 }
	e.says("right keys %s AND %04b %s fits %s OR %04[2]b %[5]s kept %s",
		binary(right, func(key int) int { return key }), left, binary(right, func(key int) int { return key & left }),
		each(right, func(key int) string { return []string{"yes", "no"}[bit(clashes(key))] }),
		binary(right, union), binary(slices.DeleteFunc(slices.Clone(right), clashes), union))
}

// whiteRows and whiteColumns are those of the examples on an 8×8 board.
const whiteRows, whiteColumns uint8 = 1<<1 | 1<<3 | 1<<4 | 1<<6, 1<<0 | 1<<3 | 1<<4 | 1<<7

func TestTheExampleOfColour(t *testing.T) {
	e := newExample(t, "colour", "colour.md")
	whites := waysOf(white, linesOf(whiteRows), linesOf(whiteColumns))
	blacks := waysOf(black, linesOf(^whiteRows), linesOf(^whiteColumns))
	e.says("give %d × %d solutions", len(whites), len(blacks))
	e.showsBoard(8, linesOf(255), map[string][]square{"W": whites[0], "w": whites[1], "B": blacks[0]})
	draw(t, "colour.svg", "Two ways to place the white queens, and one way to place the black ones.",
		panel{title: "White, one way", n: 8, byColour: true, queens: whites[0]},
		panel{title: "White, the other way", n: 8, byColour: true, queens: whites[1]},
		panel{title: "Black", n: 8, byColour: true, queens: blacks[0]})

	var products []string
	whiteTable, blackTable := tableOf(white, whiteRows), tableOf(black, ^whiteRows)
	for columns, count := range whiteTable {
		if other := blackTable[255-columns]; count*other > 0 {
			products = append(products, fmt.Sprintf("%s %d × %d", spelled(uint8(columns)), count, other))
		}
	}
	e.only("colour.md").says("white black %s ```", strings.Join(products, " "))

	total := 0
	for rows := range 256 {
		if bits.OnesCount(uint(rows)&0x55) != bits.OnesCount(uint(rows)&0xaa) {
			continue // black would lack columns
		}
		whiteTable, blackTable := tableOf(white, uint8(rows)), tableOf(black, ^uint8(rows))
		for columns, count := range whiteTable {
			total += count * blackTable[255-columns]
		}
	}
	e.says("is the board's %d solutions", total)
}

// across spells something of each key, as one row of an example's table.
func across(keys [][]square, holds func(key []square) bool) string {
	return each(keys, func(key []square) int { return bit(holds(key)) })
}

// holding marks the keys that have a queen on one of a square's two diagonals.
func holding(keys [][]square, line func(square) int, s square) string {
	return across(keys, func(key []square) bool {
		return slices.ContainsFunc(key, func(q square) bool { return line(q) == line(s) })
	})
}

func (e example) listsKeys(keys [][]square) {
	e.Helper()
	for i, q := range keys[0] {
		e.says("column in row %d %s", q.row, each(keys, func(key []square) int { return key[i].col }))
	}
}

func TestTheExampleOfColourslice(t *testing.T) {
	e := newExample(t, "colourslice", "colour.md")
	keys, probe := waysOf(white, []int{1, 3}, linesOf(255)), []square{{4, 4}, {6, 0}}
	e.listsKeys(keys)
	for _, q := range probe {
		e.says("diagonal %d %s antidiagonal %d %s", q.diagonal(), holding(keys, square.diagonal, q), q.antidiagonal(), holding(keys, square.antidiagonal, q))
	}
	e.says("OR: clashes %s", across(keys, func(key []square) bool { return !fits(key, probe...) }))
	e.says("NOT: fits %s", across(keys, func(key []square) bool { return fits(key, probe...) }))
	board := func(title string, key []square) panel {
		return panel{title: title, n: 8, byColour: true, blue: []int{1, 3}, orange: []int{4, 6}, queens: slices.Concat(key, probe)}
	}
	draw(t, "colourslice.svg", "Two queens in the even rows clash with one way to fill the odd rows, and fit another.",
		board("B clashes", keys[1]), board("C fits", keys[2]))
}

func TestTheExampleOfColourjoin(t *testing.T) {
	e := newExample(t, "colourjoin", "colourjoin.md")
	odd, even, stem := []int{1, 5, 11}, []int{0, 6, 10}, square{6, 0}
	octets := [][][]square{ways(odd, []int{1, 3, 9}), ways(odd, []int{1, 3, 11})}
	tails := map[string][]square{"x": {{0, 8}, {10, 10}}, "y": {{0, 10}, {10, 8}}}
	e.showsBoard(12, even, map[string][]square{"S": {stem}, "x": tails["x"], "y": tails["y"]})
	keys := slices.Concat(octets...)
	e.listsKeys(keys)
	e.says("fits the stem %s", across(keys, func(key []square) bool { return fits(key, stem) }))

	leaving := func(keys [][]square, queens ...square) [][]square {
		return slices.DeleteFunc(slices.Clone(keys), func(key []square) bool { return !fits(key, queens...) })
	}
	left, sums := leaving(keys, stem), []int{0, 0}
	for name, tail := range tails {
		if !fits(tail, stem) || tail[0].attacks(tail[1]) {
			t.Errorf("the tail %s is no placement", name)
		}
		for _, q := range tail {
			e.says("%v open %s", q, across(left, func(key []square) bool { return fits(key, q) }))
		}
		var counts [2]int
		for i, octet := range octets {
			counts[i] = len(leaving(octet, stem, tail[0], tail[1]))
			sums[i] += counts[i]
		}
		e.says("AND: fit %s %s %d %d", name, across(left, func(key []square) bool { return fits(key, tail...) }), counts[0], counts[1])
	}
	e.says("sum %d %d", sums[0], sums[1])
	board := func(title string, queens ...[]square) panel {
		return panel{title: title, n: 12, byColour: true, blue: odd, orange: even, queens: append(slices.Concat(queens...), stem)}
	}
	draw(t, "colourjoin.svg", "The queen on (6, 0) rules out the key A. The key B fits that queen, and both queens of x.",
		board("A clashes with the queen on (6, 0)", keys[0]), board("B fits that queen, and x too", keys[1], tails["x"]))
}

func TestTheExampleOfColoursimd(t *testing.T) {
	e := newExample(t, "coloursimd", "colourjoin.md")
	bytes := []uint8{0b10110001, 0b00000111}
	nibbles := func(shift int) string {
		return each(bytes, func(b uint8) string { return fmt.Sprintf("%04b → %d", b>>shift&15, bits.OnesCount8(b>>shift&15)) })
	}
	e.says("byte %08b %08b high nibble %s low nibble %s sum %s", bytes[0], bytes[1], nibbles(4), nibbles(0), each(bytes, bits.OnesCount8))
}

func TestTheExampleOfColourshift(t *testing.T) {
	e := newExample(t, "colourshift", "colourshift.md")
	table, first := tableOf(white, whiteRows), waysOf(white, linesOf(whiteRows), []int{0, 1, 4, 5})[0]
	moved := func(move func(square) square) (queens []square) {
		for _, q := range first {
			queens = append(queens, move(q))
		}
		return queens
	}
	panels := []panel{
		{title: "As it is", queens: first},
		{title: "Shifted by two", queens: moved(func(q square) square { return square{q.row, q.col + 2} })},
		{title: "Mirrored", queens: moved(func(q square) square { return square{q.row, 6 - q.col} })},
		{title: "Before the flip", queens: first},
		{title: "After the flip", queens: moved(func(q square) square { return square{6 - q.row, q.col} })},
	}
	for i := range panels {
		panels[i].n, panels[i].byColour = 8, true
	}
	for _, p := range panels[:3] {
		e.says("%s %s %d", strings.ToLower(p.title), spelled(columnSet(p.queens)), table[columnSet(p.queens)])
	}
	e.showsBoard(8, linesOf(whiteRows), map[string][]square{"W": first, "s": panels[1].queens})
	draw(t, "colourshift.svg", "One placement of the white queens, shifted by two columns, and mirrored.", panels[:3]...)
	draw(t, "colourshift-rows.svg", "White's queens before and after the rows 0 to 6 are turned upside down.", panels[3:]...)

	// The path is the one that the driver takes. Which tables are new is found by counting them all.
	board, lead, partner := bycolour.NewBoard(unit.Shapes, 8), bycolour.Set(0b0011), bycolour.Set(0b1100)
	var path []string
	var before [2][256]int
	counted := 0
	for position, step := range []string{"start", "row 7 stays", "row 0 stays", "row 7 stays"} {
		odd, even := board.Move(bycolour.Odd, lead, position), board.Move(bycolour.Even, partner, position)
		var rows uint8
		for i := range 4 {
			rows |= uint8(even>>i&1)<<(2*i) | uint8(odd>>i&1)<<(2*i+1)
		}
		tables := [2][256]int{tableOf(white, rows), tableOf(black, ^rows)}
		newWhite, newBlack := bit(tables[white] != before[white]), bit(tables[black] != before[black])
		letters := each(linesOf(255), func(row int) string { return []string{"B", "W"}[rows>>row&1] })
		path = append(path, step, letters, []string{"neither", "white", "black", "both"}[newWhite+2*newBlack])
		counted, before = counted+newWhite+newBlack, tables
	}
	e.says("%s", strings.Join(path, " "))
	e.says("These four row sets need %d tables", counted)
}
