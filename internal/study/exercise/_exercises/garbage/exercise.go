package garbage

// newList returns an empty list, which will grow to at most the given length.
func newList(longest int) []int { return nil }

// extended returns a list with one more item. The caller goes on using the shorter one.
func extended(list []int, item int) []int {
	copied := append([]int{}, list...)
	return append(copied, item)
}
