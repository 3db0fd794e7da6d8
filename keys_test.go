package nqueens_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/verify"
)

// scripts/api.sh holds the released names and types, but does not see the tags that give JSON its keys.
func TestTheReleasedJSONKeysAreStillThere(t *testing.T) {
	for public, released := range map[reflect.Type]string{
		reflect.TypeFor[verify.Check]():     "variant check ok detail failing_n,omitempty",
		reflect.TypeFor[verify.Unchecked](): "variant check reason",
		reflect.TypeFor[verify.Judgement](): "ok first_failing_n cause,omitempty pace,omitempty runs hints,omitempty",
		reflect.TypeFor[verify.Run]():       "n verdict detail,omitempty seconds peak_bytes peak_is_bound,omitempty cpu_seconds",
		reflect.TypeFor[verify.Cause]():     "name explanation",
		reflect.TypeFor[verify.Hint]():      "name explanation",
		reflect.TypeFor[verify.Pace]():      "growth_per_size seconds_at_14 projected next_rung,omitempty",
	} {
		for key := range strings.FieldsSeq(released) {
			if !slices.ContainsFunc(reflect.VisibleFields(public), func(f reflect.StructField) bool { return f.Tag.Get("json") == key }) {
				t.Errorf("%v has lost the key %s", public, key)
			}
		}
	}
}
