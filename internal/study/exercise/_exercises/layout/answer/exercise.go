package layout

// A shelf keeps the bottoms of boards, and numbers them from 0 in the order in which they come.
// What the loop reads of every bottom lies together, away from what it seldom reads.
type shelf struct {
	lines    []uint64
	pictures []picture
}

// newShelf returns an empty shelf, which will get so many bottoms.
func newShelf(size int) *shelf { return &shelf{make([]uint64, 0, size), make([]picture, 0, size)} }

// add copies a bottom to the shelf.
func (s *shelf) add(lines uint64, p *picture) {
	s.lines = append(s.lines, lines)
	s.pictures = append(s.pictures, *p)
}

// nextFit returns the first bottom, from a given number on, that shares no line with a top. It returns -1 if there is none.
func (s *shelf) nextFit(topLines uint64, from int) int {
	rest := s.lines[from:]
	for i := range rest {
		if rest[i]&topLines == 0 {
			return from + i
		}
	}
	return -1
}

func (s *shelf) picture(i int) *picture { return &s.pictures[i] }
