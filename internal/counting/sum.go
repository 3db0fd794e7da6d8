package counting

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/nqueens/nqueens/internal/solver/unit"
)

// A Sum adds up the counts of units in 128 bits. It cannot overflow: a count has
// 64 bits, and there are fewer than 2^63 units. Unlike a big.Int it may be copied and compared.
type Sum struct{ high, low uint64 }

// SumOf returns the low 128 bits of x.
func SumOf(x *big.Int) Sum {
	word := new(big.Int).SetUint64(math.MaxUint64)
	high := new(big.Int).Rsh(x, 64)
	return Sum{high.And(high, word).Uint64(), new(big.Int).And(x, word).Uint64()}
}

// Within reports whether the given number of units can add up to so much.
func (s Sum) Within(units int) bool {
	high, low := bits.Mul64(uint64(units), math.MaxUint64)
	return s.high < high || s.high == high && s.low <= low
}

// Plus returns the sum with one more unit's count.
func (s Sum) Plus(count uint64) Sum {
	low, carry := bits.Add64(s.low, count, 0)
	return Sum{s.high + carry, low}
}

// Uint64 returns the sum, or unit.ErrOverflow.
func (s Sum) Uint64() (uint64, error) {
	if s.high > 0 {
		return 0, unit.ErrOverflow
	}
	return s.low, nil
}

// Big returns the sum as a new big.Int.
func (s Sum) Big() *big.Int {
	x := new(big.Int).SetUint64(s.high)
	x.Lsh(x, 64)
	return x.Or(x, new(big.Int).SetUint64(s.low))
}

func (s Sum) String() string { return s.Big().String() }
