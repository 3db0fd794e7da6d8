package slicing

// An index holds some bottom halves. Each is a word, with a bit for each line that it uses.
type index struct{ bottoms []uint64 }

func newIndex(bottoms []uint64) *index { return &index{bottoms} }

// countFits counts the bottom halves that have no bit in common with top.
func (x *index) countFits(top uint64) (count int) {
	for _, bottom := range x.bottoms {
		if bottom&top == 0 {
			count++
		}
	}
	return count
}
