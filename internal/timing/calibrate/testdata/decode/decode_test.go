// Package decode has the benchmark that benchpair is calibrated on.
package decode

import (
	"encoding/json"
	"strconv"
	"testing"
)

// extra is set by the linker: the share of further calls that a build makes. The
// builds have the same code at the same addresses, so their true ratio is 1 + extra.
var extra string

var document = []byte(`{"id": 7, "name": "a document", "tags": ["one", "two", "three"],
	"points": [{"x": 1.5, "y": -2}, {"x": 3, "y": 4e3}], "owner": {"name": "someone", "active": true}}`)

func BenchmarkDecode(b *testing.B) {
	share, err := strconv.ParseFloat(extra, 64)
	if err != nil {
		b.Fatal(err)
	}
	owed := 0.5 // so that the calls are rounded to the nearest
	for b.Loop() {
		for owed += 1 + share; owed >= 1; owed-- {
			var value any
			if err := json.Unmarshal(document, &value); err != nil {
				b.Fatal(err)
			}
		}
	}
}
