package coloursimd

import (
	"testing"

	"github.com/nqueens/nqueens/internal/solver/contracts"
)

func TestKernelsKeepTheirContracts(t *testing.T) { contracts.Test(t, Rung.Solver()) }
