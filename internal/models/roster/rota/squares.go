package rota

import (
	"math"
	"math/big"
	"math/bits"
)

// Squares is a sum of squares in 128 bits, since its root may fit in a score when it does not. It wraps around, so
// changes to a sum can be collected apart and merged.
type Squares struct{ high, low uint64 }

// Square is n².
func Square(n int64) Squares {
	size := uint64(max(n, -n))
	high, low := bits.Mul64(size, size)
	return Squares{high, low}
}

// Plus is the sum of both.
func (s Squares) Plus(other Squares) Squares {
	low, carry := bits.Add64(s.low, other.low, 0)
	return Squares{s.high + other.high + carry, low}
}

// Minus is the difference.
func (s Squares) Minus(other Squares) Squares {
	low, borrow := bits.Sub64(s.low, other.low, 0)
	return Squares{s.high - other.high - borrow, low}
}

// Float is the sum, rounded.
func (s Squares) Float() float64 { return float64(s.high)*0x1p64 + float64(s.low) }

// Root is the square root, rounded down.
func (s Squares) Root() int64 {
	if s.high == 0 && s.low < 1<<50 {
		return int64(math.Sqrt(float64(s.low)))
	}
	sum := new(big.Int).Lsh(new(big.Int).SetUint64(s.high), 64)
	return sum.Sqrt(sum.Or(sum, new(big.Int).SetUint64(s.low))).Int64()
}
