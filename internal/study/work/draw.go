package work

import (
	"fmt"
	"strings"
)

// Text returns the step as the trace prints it, on a board of size n.
func (e Event) Text(n int) string {
	text := fmt.Sprintf("%d. %s\n%s\n", e.Step, e.Sentence(n), e.Board(n))
	if e.Flags != nil {
		text += e.flagsText(n) + "\n"
	} else if e.Masks != nil {
		text += e.Masks.text(n) + "\n"
	}
	if e.Last {
		text += fmt.Sprintf("The search is over. Solutions: %d.\n", e.Solutions)
	}
	return text
}

// Sentence says what happens in the step, on a board of size n.
func (e Event) Sentence(n int) string {
	square := fmt.Sprintf("row %d, column %d", e.Row, e.Col)
	queens := strings.Trim(fmt.Sprint(e.Queens), "[]")
	switch {
	case e.Kind == Accept && e.Masks != nil:
		return "Take the lowest free square: " + square + "."
	case e.Kind == Accept:
		return "Try " + square + ": accepted."
	case e.Kind == Reject && e.Flags != nil:
		return fmt.Sprintf("Try %s: rejected. The flag of its %s is set, by the queen in row %d.", square, e.Attacker.Line, e.Attacker.Row)
	case e.Kind == Reject:
		return fmt.Sprintf("Try %s: rejected. The queen in row %d attacks it along the %s.", square, e.Attacker.Row, e.Attacker.Line)
	case e.Kind == Solution && e.Mirrored:
		return fmt.Sprintf("Solution %d: %s. Its mirror image is solution %d.", e.Solutions-1, queens, e.Solutions)
	case e.Kind == Solution:
		return fmt.Sprintf("Solution %d: %s.", e.Solutions, queens)
	case e.Row == n:
		return "Backtrack to look for more: take the queen off " + square + "."
	}
	return fmt.Sprintf("Row %d has no more squares. Backtrack: take the queen off %s.", e.Row+1, square)
}

// Board draws the step: Q is a queen, x a rejected square with the line that attacks it, o a queen taken back.
func (e Event) Board(n int) string {
	cells := make([][]byte, n)
	for row := range cells {
		cells[row] = []byte(strings.Repeat(" .", n))
	}
	draw := func(row, col int, mark byte) { cells[row-1][2*col-1] = mark }
	for i, col := range e.Queens {
		draw(i+1, col, 'Q')
	}
	switch e.Kind {
	case Reject:
		step := slopes[e.Attacker.Line]
		for row := e.Attacker.Row + 1; row < e.Row; row++ {
			draw(row, e.Attacker.Col+step*(row-e.Attacker.Row), `/|\`[step+1])
		}
		draw(e.Row, e.Col, 'x')
	case Backtrack:
		draw(e.Row, e.Col, 'o')
	}
	var out strings.Builder
	for _, row := range cells {
		fmt.Fprintf(&out, "   %s\n", row)
	}
	return out.String()
}

// flagsText draws each array of flags. The flags of the step's square are in brackets.
func (e Event) flagsText(n int) string {
	row := func(name string, flags []bool, own int) string {
		cells := []byte(strings.Repeat(" 0", len(flags)) + " ")
		for i, isSet := range flags {
			if isSet {
				cells[2*i+1] = '1'
			}
		}
		cells[2*own], cells[2*own+2] = '[', ']'
		return fmt.Sprintf("   %-*s %s\n", 4*n-1, cells, name)
	}
	return row("cols", e.Flags.Cols, e.Col-1) +
		row("diag, by col-row", e.Flags.Diag, e.Col-e.Row+n-1) +
		row("anti, by col+row", e.Flags.Anti, e.Col+e.Row-2)
}

// text draws each mask with bit 0 on the left, so that a bit stands below its column.
func (m *Masks) text(n int) string {
	row := func(name string, mask uint32) string {
		var cells strings.Builder
		for col := range n {
			fmt.Fprintf(&cells, " %d", mask>>col&1)
		}
		return fmt.Sprintf("   %s  %s\n", &cells, name)
	}
	return row("cols", m.Cols) + row("diag", m.Diag) + row("anti", m.Anti) + row(fmt.Sprintf("free in row %d", m.Row), m.Free)
}
