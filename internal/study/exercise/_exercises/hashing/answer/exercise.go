package hashing

// A set holds numbers from -maxN to below 2*maxN. Each has its flag at number+maxN.
type set struct{ members [3 * maxN]bool }

func newSet() set { return set{} }

func (s *set) add(number int) { s.members[number+maxN] = true }

func (s *set) remove(number int) { s.members[number+maxN] = false }

func (s *set) has(number int) bool { return s.members[number+maxN] }
