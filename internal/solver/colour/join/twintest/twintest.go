// Package twintest is the test in users' copies of the rungs that join colours.
// Those folders import it, so it must keep this path.
package twintest

import (
	"github.com/nqueens/nqueens/internal/solver/colour/join"
	"github.com/nqueens/nqueens/internal/solver/contracts"
)

// Run holds the rung's kernels to their contracts.
func Run(t contracts.T, rung join.Rung) { contracts.Test(t, rung.Solver()) }
