package logging

import (
	"fmt"
	"log"
	"math/bits"
)

// Verbose turns the log on. It is off while the rung is checked and timed.
var Verbose bool

// trace logs a board that the search has reached.
func trace(row int, cols, diag, anti, free uint32) {
	if Verbose {
		log.Printf("row %d has %s free; attacked are %b, %b and %b", row, squares(free), cols, diag, anti)
	}
}

// squares says how many squares a mask has.
func squares(mask uint32) string { return fmt.Sprint(bits.OnesCount32(mask), " squares") }
