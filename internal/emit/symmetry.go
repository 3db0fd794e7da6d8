package emit

// value names the symmetry as the driver has it.
func (y Symmetry) value() string {
	if y == Mirror {
		return "backtrack.Mirror"
	}
	return "backtrack.NoSymmetry"
}

// explain adds to a comment what the symmetry makes the driver do.
func (y Symmetry) explain(s *source) {
	if y != Mirror {
		return
	}
	s.text(`
		//
		// With backtrack.Mirror the driver puts the first queen only in the left half
		// of its row, and counts each solution twice: once for its mirror image. The
		// middle column of an odd board is its own image, and counts once.`)
}

// declare writes mirrorWeight, for a file that cannot import the driver.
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
	s.block("for col := 0; "+more+"; col++", func() { s.line("count += %scomplete(n, []int{col})", weight) })
	s.line("return count")
}
