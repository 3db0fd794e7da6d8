package guessing

// merge sets each flag of into that is set in from, which is at least as long. A flag is 0 or 1.
func merge(into, from []uint8) {
	for i := range into {
		if from[i] == 1 && into[i] == 0 {
			into[i] = 1
		}
	}
}
