package results

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/nqueens/nqueens/internal/sys/input"
)

// buildPrefix makes a build setting a comment to benchstat, which pairs no two
// files whose configuration lines differ.
const buildPrefix = "# build "

// Format returns the set in the Go benchmark format, which benchstat reads.
func (s *Set) Format() []byte {
	var out bytes.Buffer
	for _, setting := range s.Machine {
		fmt.Fprintf(&out, "%s: %s\n", setting.Key, setting.Value)
	}
	for _, setting := range s.Build {
		fmt.Fprintf(&out, "%s%s: %s\n", buildPrefix, input.Printable(setting.Key), input.Printable(setting.Value))
	}
	for _, sample := range s.Samples {
		fmt.Fprintf(&out, "Benchmark%s/%s\t%d\t%s ns/op\n", sample.Kind, sample.Path(), sample.Calls,
			strconv.FormatFloat(sample.Nanoseconds, 'f', -1, 64))
	}
	return out.Bytes()
}
