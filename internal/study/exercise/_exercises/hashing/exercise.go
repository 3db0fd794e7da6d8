package hashing

// A set holds numbers.
type set struct{ members map[int]bool }

func newSet() set { return set{members: map[int]bool{}} }

func (s *set) add(number int) { s.members[number] = true }

func (s *set) remove(number int) { delete(s.members, number) }

func (s *set) has(number int) bool { return s.members[number] }
