package search

import "math/bits"

// random is the wyrand generator. Unlike those of math/rand it inlines, which a move of 40 ns can feel.
type random uint64

func (r *random) next() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
}

// below is a number from 0 up to n.
func (r *random) below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }

// unit is a number from 0 up to 1.
func (r *random) unit() float64 { return float64(int64(r.next()>>11)) * 0x1p-53 }

func shuffle[T any](r *random, list []T) {
	for i := len(list) - 1; i > 0; i-- {
		j := r.below(i + 1)
		list[i], list[j] = list[j], list[i]
	}
}
