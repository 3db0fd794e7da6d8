package guessing

// allClear returns a mask in which bit i is set if a[i], b[i] and c[i] are all 0.
// The slices are equally long, and each of their flags is 0 or 1.
func allClear(a, b, c []uint8) uint32 {
	var mask uint32
	for i := range a {
		if a[i] == 0 && b[i] == 0 && c[i] == 0 {
			mask |= 1 << i
		}
	}
	return mask
}
