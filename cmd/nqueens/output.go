package main

import (
	"fmt"
	"os"

	"github.com/nqueens/nqueens/internal/long"
	"github.com/nqueens/nqueens/internal/sys/exit"
	"github.com/nqueens/nqueens/internal/sys/safefile"
)

// checkOutput refuses an --out that cannot be written, or would replace an input or days of counting.
func checkOutput(out string, inputs ...string) error {
	for _, path := range inputs {
		a, errA := os.Stat(out)
		if b, errB := os.Stat(path); errA == nil && errB == nil && os.SameFile(a, b) {
			return exit.Usage(fmt.Errorf("--out %s would overwrite the results: choose another name", out))
		}
	}
	if _, err := long.Read(out); err == nil {
		return exit.Usage(fmt.Errorf("--out %s would overwrite a checkpoint: choose another name", out))
	}
	return exit.Usage(safefile.Check(out))
}
