package guessing

// merge sets each flag of into that is set in from, which is at least as long. A flag is 0 or 1.
func merge(into, from []uint8) {
	from = from[:len(into)] // one bounds check here spares one for each flag
	for i := range into {
		into[i] |= from[i]
	}
}
