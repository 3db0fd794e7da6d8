package layout

// A shelf keeps the bottoms of boards, and numbers them from 0 in the order in which they come.
type shelf struct{ bottoms []bottom }

type bottom struct {
	lines   uint64
	picture picture
}

// newShelf returns an empty shelf, which will get so many bottoms.
func newShelf(size int) *shelf { return &shelf{bottoms: make([]bottom, 0, size)} }

// add copies a bottom to the shelf.
func (s *shelf) add(lines uint64, p *picture) { s.bottoms = append(s.bottoms, bottom{lines, *p}) }

// nextFit returns the first bottom, from a given number on, that shares no line with a top. It returns -1 if there is none.
func (s *shelf) nextFit(topLines uint64, from int) int {
	rest := s.bottoms[from:]
	for i := range rest {
		if rest[i].lines&topLines == 0 {
			return from + i
		}
	}
	return -1
}

func (s *shelf) picture(i int) *picture { return &s.bottoms[i].picture }
