// Package early guards the command against what a rung does while its package is initialised.
//
// Go initialises next the first package, in the order of import paths, whose imports
// are ready. This one and its imports sort before runtime/debug, on which every rung
// depends through package unit. A test with a rung that exits in its init function holds that.
package early

import (
	"os"
	"strings"

	"github.com/nqueens/nqueens/internal/solver/guard"
)

func init() { guard.BeforeRungs(givesVerdict()) }

// givesVerdict reports whether the status 0 would say that some rung is right or quick.
// Other commands, such as count, are spared the time of a second start.
func givesVerdict() bool {
	if len(os.Args) < 2 {
		return false
	}
	switch command := os.Args[1]; command {
	case "verify", "compare", "bench", "estimate":
		return true
	default:
		return strings.HasPrefix(command, "-test.")
	}
}
