// Package wyrand is the generator that the searches draw from. Unlike those of math/rand its calls are inlined, which a
// move of 40 ns can feel.
package wyrand

import (
	"math"
	"math/bits"
)

// Source is a generator's whole state. Any value is a seed.
type Source uint64

// Next is 64 random bits.
func (r *Source) Next() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
}

// Below is a number from 0 up to n.
func (r *Source) Below(n int) int { return int(r.Next() >> 32 * uint64(n) >> 32) }

// Fraction is a number from 0 up to 1.
func (r *Source) Fraction() float64 { return float64(int64(r.Next()>>11)) * 0x1p-53 }

// Chance is true with the probability p.
func (r *Source) Chance(p float64) bool { return r.Fraction() < p }

// Exponential has a mean of 1.
func (r *Source) Exponential() float64 { return -math.Log(1 - r.Fraction()) }

// Pick is one of a list that is not empty.
func (r *Source) Pick(from []int32) int32 { return from[r.Below(len(from))] }

// Shuffle puts a list in random order.
func Shuffle[T any](r *Source, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.Below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
