package compare

import (
	"slices"
	"testing"
	"time"

	"github.com/nqueens/nqueens/internal/catalogue"
	"github.com/nqueens/nqueens/internal/measure/paired"
	"github.com/nqueens/nqueens/internal/measure/results"
)

func TestEveryContenderComesBackFromTheFileUnderItsOwnName(t *testing.T) {
	rung := catalogue.Standard.Name
	r := Request{Contenders: []string{rung, rung, rung, rung}, N: 6, Terms: paired.Terms{Precision: 0.01, Budget: 20 * time.Millisecond}}
	r.Note, r.Progress = func(string) {}, func(string, int, int) {}
	c, err := r.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	c.Names = []string{"a", "a", "a,gcflags=-N -l", "a,rev=origin/fix-2"}
	set, warnings, err := results.Parse(c.Samples().Format())
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	var got []string
	for _, key := range set.Keys(results.Count) {
		got = append(got, key.Name)
	}
	if want := []string{"a", "a#2", "a,gcflags=-N_-l", "a,rev=origin_fix-2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
