package garbage

// newList returns an empty list, which will grow to at most the given length.
func newList(longest int) []int { return make([]int, 0, longest) }

// extended returns a list with one more item. The caller goes on using the shorter one.
// The two share their memory, so the result is good until the same list is extended again.
func extended(list []int, item int) []int { return append(list, item) }
