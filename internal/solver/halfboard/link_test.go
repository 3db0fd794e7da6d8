package halfboard_test

import (
	"github.com/nqueens/nqueens/internal/solver/halfboard"
	plain "github.com/nqueens/nqueens/variants/meet"
	"github.com/nqueens/nqueens/variants/meetsimd"
)

// The rungs import this package, so only an external test file can hand their kernels to its tests.
func init() {
	halfboard.PlainRung = plain.Rung
	halfboard.VectorRung = meetsimd.Rung
}
