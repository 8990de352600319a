package search

import (
	"math"
	"math/bits"
)

// random is the wyrand generator. Unlike math/rand's, its calls are inlined, and a round makes dozens.
type random uint64

func (r *random) next() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
}

func (r *random) below(n int) int { return int(r.next() >> 32 * uint64(n) >> 32) }

func (r *random) fraction() float64 { return float64(int64(r.next()>>11)) / (1 << 53) }

func (r *random) chance(p float64) bool { return r.fraction() < p }

// exponential has a mean of 1.
func (r *random) exponential() float64 { return -math.Log(1 - r.fraction()) }

func (r *random) pick(from []int32) int32 { return from[r.below(len(from))] }

// set holds small numbers, for adding, removing and drawing them in constant time.
type set struct {
	items []int32
	after []int32 // each number's position in items plus 1, or 0
}

func newSet(size int) set { return set{items: make([]int32, 0, size), after: make([]int32, size)} }

func (s *set) has(item int32) bool { return s.after[item] != 0 }

func (s *set) put(item int32, in bool) {
	switch at := s.after[item]; {
	case in && at == 0:
		s.items = append(s.items, item)
		s.after[item] = int32(len(s.items))
	case !in && at != 0:
		last := s.items[len(s.items)-1]
		s.items[at-1], s.after[last] = last, at
		s.items, s.after[item] = s.items[:len(s.items)-1], 0
	}
}

func (s *set) empty() {
	for _, item := range s.items {
		s.after[item] = 0
	}
	s.items = s.items[:0]
}
