package child

// An Excerpt is a writer that keeps the start and the end of an output of any length.
type Excerpt struct{ start, end []byte }

func (e *Excerpt) Write(data []byte) (int, error) {
	const kept = 4 << 10 // of each
	first := min(len(data), kept-len(e.start))
	e.start = append(e.start, data[:first]...)
	e.end = append(e.end, data[first:]...)
	e.end = e.end[max(len(e.end)-kept, 0):]
	return len(data), nil
}

// Bytes returns what was kept.
func (e *Excerpt) Bytes() []byte { return append(e.start, e.end...) }
