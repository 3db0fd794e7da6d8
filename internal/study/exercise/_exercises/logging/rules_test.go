package logging

import (
	"fmt"
	"log"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheLogIsTheSame(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	log.SetFlags(0)
	random := rand.New(rand.NewPCG(1, 2))
	for _, Verbose = range []bool{true, false} {
		for row := range maxN {
			cols, diag, anti, free := random.Uint32N(1<<row), random.Uint32(), random.Uint32N(1<<row), random.Uint32N(1<<row)
			want := ""
			if Verbose {
				want = fmt.Sprintf("row %d has %d squares free; attacked are %b, %b and %b\n", row, bits.OnesCount32(free), cols, diag, anti)
			}
			logged.Reset()
			if trace(row, cols, diag, anti, free); logged.String() != want {
				t.Fatalf("with Verbose set to %v, trace must log %q, but it logs %q", Verbose, want, logged.String())
			}
		}
	}
}
