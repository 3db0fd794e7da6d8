package bitset

import "math/bits"

// squares is a set of the columns of one row, with bit c for column c. It has exactly maxN bits.
type squares uint16

func (s squares) with(col int) squares { return s | 1<<col }

func (s squares) union(other squares) squares { return s | other }

func (s squares) movedRight() squares { return s << 1 }

func (s squares) movedLeft() squares { return s >> 1 }

func (s squares) firstMissing() int { return bits.TrailingZeros16(uint16(^s)) }
