package bench

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/nqueens/nqueens/internal/emit"
	"github.com/nqueens/nqueens/internal/sys/gotool"
	"github.com/nqueens/nqueens/internal/timing"
)

var slow = flag.Bool("slow", false, "also build the specs")

func TestAll18SpecsCompileAndCount(t *testing.T) {
	if !*slow {
		t.Skip("it builds a program: give -slow")
	}
	if got := len(emit.Specs()); got != 18 {
		t.Fatalf("there are %d specs", got)
	}
	// As after go env -w, which an empty variable does not override.
	settings := filepath.Join(t.TempDir(), "env")
	if err := os.WriteFile(settings, []byte("GOOS=plan9\nGOFLAGS=-mod=vendor\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOENV", settings)
	t.Setenv("GOFLAGS", "")
	const maxN = 11
	runners, stop, err := startSpecs(t.Context(), emit.Specs(), maxN)
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	for i, spec := range emit.Specs() {
		subject := timing.NewSubject(spec.String(), maxN, runners[i])
		if err := subject.Check(t.Context(), maxN); err != nil {
			t.Error(err)
		}
		if subject.Check(t.Context(), maxN+1) == nil {
			t.Errorf("%v: a size that it was not built for passes", spec)
		}
	}
}

func TestAMissingToolchainIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Run(t.Context(), Options{Ablate: true}); !errors.Is(err, gotool.ErrNoGo) {
		t.Errorf("got %v", err)
	}
}
