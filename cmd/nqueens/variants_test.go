package main

import (
	"encoding/json"
	"testing"

	"github.com/nqueens/nqueens/variants"
)

// The real list depends on the CPU, and grows with a user's rungs.
func TestTheWholeOutputOfVariants(t *testing.T) {
	all := []variants.Variant{
		{Name: "plain", Idea: "Try it all.", MaxN: 28},
		{Name: "wide", Parent: "plain", Idea: "Eight at once.", MaxN: 9, Unavailable: "it needs AVX2"},
	}
	const wantTable = `variant  parent  sizes  idea
plain    -       1-28   Try it all.
wide     plain   1-9    Eight at once. [unavailable: it needs AVX2]
`
	if got := variantTable(all); got != wantTable {
		t.Errorf("got\n%s", got)
	}
	const wantJSON = `[{"name":"plain","parent":"","idea":"Try it all.","max_n":28,"available":true},` +
		`{"name":"wide","parent":"plain","idea":"Eight at once.","max_n":9,"available":false,"unavailable_reason":"it needs AVX2"}]`
	if got, err := json.Marshal(variantRecords(all)); string(got) != wantJSON {
		t.Errorf("got %s, %v", got, err)
	}
}
