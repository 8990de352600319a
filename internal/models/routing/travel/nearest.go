package travel

import (
	"cmp"
	"context"
	"slices"
)

// leafSize is how many places a k-d tree leaves unsorted.
const leafSize = 12

// Atlas is a Map whose places are numbered in the order of a k-d tree, so that places with near numbers are near one
// another, and the nearest are found without looking at all.
type Atlas struct {
	Map
	// Number gives the atlas's number for each place of the map that it was made from.
	Number []int32
	axes   []uint8 // the axis on which each inner place splits its range
}

// NewAtlas renumbers a map.
func NewAtlas(ctx context.Context, m *Map) (*Atlas, error) {
	a := &Atlas{Map: *m, Number: make([]int32, m.Len()), axes: make([]uint8, m.Len())}
	a.spots, a.rows = slices.Clone(m.spots), make([]int32, m.Len())
	order := make([]int32, m.Len())
	for i := range order {
		order[i] = int32(i)
	}
	var split func(from, to int)
	split = func(from, to int) {
		if to-from <= leafSize || ctx.Err() != nil {
			return
		}
		low, high := bounds(a.spots[from:to])
		axis := 0
		for other := range low {
			if high[other]-low[other] > high[axis]-low[axis] {
				axis = other
			}
		}
		slices.SortFunc(order[from:to], func(p, q int32) int { return cmp.Compare(m.spots[p][axis], m.spots[q][axis]) })
		for i := from; i < to; i++ {
			a.spots[i] = m.spots[order[i]]
		}
		middle := (from + to) / 2
		a.axes[middle] = uint8(axis)
		split(from, middle)
		split(middle+1, to)
	}
	split(0, m.Len())
	for i, place := range order {
		a.Number[place], a.rows[i] = int32(i), m.rows[place]
	}
	return a, ctx.Err()
}

// Ranked is something numbered, and how far away it is.
type Ranked struct {
	Gap float64
	ID  int32
}

// Shortlist keeps the nearest of what it is offered, in order. Its capacity is how many.
type Shortlist []Ranked

func (s Shortlist) admits(gap float64) bool { return len(s) < cap(s) || gap < s[len(s)-1].Gap }

// Offer adds a candidate if it is near enough.
func (s *Shortlist) Offer(id int32, gap float64) {
	if !s.admits(gap) {
		return
	}
	list := (*s)[:min(len(*s)+1, cap(*s))]
	i := len(list) - 1
	for ; i > 0 && list[i-1].Gap > gap; i-- {
		list[i] = list[i-1]
	}
	list[i], *s = Ranked{gap, id}, list
}

// Nearest fills a shortlist with the places that are nearest in a straight line, the place itself included.
func (a *Atlas) Nearest(place int32, list *Shortlist) {
	a.descend(&a.spots[place], 0, a.Len(), list)
}

func (a *Atlas) descend(at *spot, from, to int, list *Shortlist) {
	if to-from <= leafSize {
		for i := from; i < to; i++ {
			list.Offer(int32(i), squaredGap(at, &a.spots[i]))
		}
		return
	}
	middle := (from + to) / 2
	beyond := at[a.axes[middle]] - a.spots[middle][a.axes[middle]]
	nearFrom, nearTo, farFrom, farTo := from, middle, middle+1, to
	if beyond > 0 {
		nearFrom, nearTo, farFrom, farTo = farFrom, farTo, nearFrom, nearTo
	}
	a.descend(at, nearFrom, nearTo, list)
	if list.admits(beyond * beyond) {
		list.Offer(int32(middle), squaredGap(at, &a.spots[middle]))
		a.descend(at, farFrom, farTo, list)
	}
}
