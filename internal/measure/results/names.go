package results

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// FitNames makes contenders' names fit the benchmark format, which reserves spaces
// and slashes. A name that comes again is numbered, or its samples would be pooled.
func FitNames(names []string) []string {
	var fitted []string
	for _, name := range names {
		name = strings.Map(func(r rune) rune {
			if r == '/' || unicode.IsSpace(r) {
				return '_'
			}
			return r
		}, name)
		unique := name
		for number := 2; slices.Contains(fitted, unique); number++ {
			unique = fmt.Sprintf("%s#%d", name, number)
		}
		fitted = append(fitted, unique)
	}
	return fitted
}
