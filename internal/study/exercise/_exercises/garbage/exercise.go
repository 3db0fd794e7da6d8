package garbage

import "slices"

// newList returns an empty list, which will grow to at most the given length.
func newList(longest int) []int { return nil }

// extended returns a list with one more item. The caller goes on using the shorter one.
func extended(list []int, item int) []int {
	longer := slices.Clone(list)
	return append(longer, item)
}
