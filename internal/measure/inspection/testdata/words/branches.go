package words

// Branches takes each kind of branch for the numbers from 0 to 9.
func Branches(never chan int) (sum int) { // runs 1
	for i := range 10 { // runs 1
		switch { // runs 10
		case i < 2: // runs 10
			sum++       // runs 2
			fallthrough // runs 2
		case i < 5: // runs 8
			sum++ // runs 5
		default: // runs 4
			sum--
		case i == 9: // runs 5
		}
		var value any = i
		if i%2 == 0 && // runs 10
			i > 2 || // runs 5
			i == 1 { // runs 7
			value = "even" // runs 4
		} else if i > 6 { // runs 6
			value = nil // runs 2
		}
		switch value.(type) {
		case nil: // runs 10
		case string: // runs 8
		case int: // runs 4
		}
		select {
		case <-never: // runs 10
		default: // runs 10
		}
	}
	steps := 0
again:
	if steps++; steps < 3 { // runs 3
		goto again // runs 2
	}
	return sum // runs 1
}
