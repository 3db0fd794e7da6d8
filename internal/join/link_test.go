package join_test

// The rungs import this package, so only an external test file can link their kernels in.
import (
	_ "github.com/nqueens/nqueens/variants/meet"
	_ "github.com/nqueens/nqueens/variants/meetsimd"
)
