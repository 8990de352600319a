package search

import "math/bits"

// bitset is a set of small numbers, most often of days.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, size/64+1) }

func (b bitset) bit(i int) uint64 { return b[i>>6] >> (i & 63) & 1 }
func (b bitset) has(i int) bool   { return b.bit(i) != 0 }
func (b bitset) flip(i int)       { b[i>>6] ^= 1 << (i & 63) }

// runEnd is the first number after i that differs from it in being a member, or the set's capacity.
func (b bitset) runEnd(i int) int {
	same := -b.bit(i)
	if rest := (b[i>>6] ^ same) >> (i & 63); rest != 0 {
		return i + bits.TrailingZeros64(rest)
	}
	for word := i>>6 + 1; word < len(b); word++ {
		if b[word] != same {
			return word<<6 + bits.TrailingZeros64(b[word]^same)
		}
	}
	return len(b) << 6
}

// runStart is the first number of the run that holds i.
func (b bitset) runStart(i int) int {
	same := -b.bit(i)
	if rest := (b[i>>6] ^ same) << (63 - i&63); rest != 0 {
		return i + 1 - bits.LeadingZeros64(rest)
	}
	for word := i>>6 - 1; word >= 0; word-- {
		if b[word] != same {
			return word<<6 + bits.Len64(b[word]^same)
		}
	}
	return 0
}

// all reports whether every number from first up to end is a member, and any whether one is.
func (b bitset) all(first, end int) bool { return b.has(first) && b.runEnd(first) >= end }
func (b bitset) any(first, end int) bool { return b.has(first) || b.runEnd(first) < end }
