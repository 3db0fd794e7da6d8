package emit

// weightFunc names the function that weights the first row, or is "nil" without one.
func (y Symmetry) weightFunc() string {
	if y == Mirror {
		return "mirrorWeight"
	}
	return "nil"
}

// declare writes the function that weightFunc names.
func (y Symmetry) declare(s *source) {
	if y != Mirror {
		return
	}
	s.blank()
	s.text(`
		// mirrorWeight says how many solutions each solution stands for when its first
		// queen is in col. Mirroring pairs the left half of that row with the right.
		func mirrorWeight(n, col int) uint64 {
			switch image := n - 1 - col; {
			case col < image:
				return 2
			case col == image:
				return 1 // the middle column of an odd board is its own image
			default:
				return 0 // counted with its image, so never searched
			}
		}`)
}

// firstRow writes the statements that count a whole board, for code that has no driver.
func (s *search) firstRow() {
	more, weight := "col < n", ""
	if s.spec.Symmetry == Mirror {
		more, weight = "mirrorWeight(n, col) > 0", "mirrorWeight(n, col) * "
	}
	s.line("var count uint64")
	s.block("for col := 0; "+more+"; col++", func() {
		s.report("Try", "0", "col")
		s.reportPlace("0", "col")
		s.line("count += %scomplete(%s)", weight, list("n, []int{col}", s.observerArg()))
		s.report("Lift", "0")
	})
	s.line("return count")
}
