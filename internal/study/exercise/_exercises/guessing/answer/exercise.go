package guessing

// allClear returns a mask in which bit i is set if a[i], b[i] and c[i] are all 0.
// The slices are equally long, and each of their flags is 0 or 1.
func allClear(a, b, c []uint8) uint32 {
	b, c = b[:len(a)], c[:len(a)] // one bounds check here spares two for each flag
	var flagged uint32
	for i := len(a) - 1; i >= 0; i-- {
		flagged = flagged<<1 | uint32(a[i]|b[i]|c[i])
	}
	return (1<<len(a) - 1) &^ flagged
}
