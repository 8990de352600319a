package search

import "satisfactory/internal/wyrand"

// The orders in which visits are put back.
const (
	atRandom = iota
	largestFirst
	farthestFirst
	nearestFirst
	narrowestFirst
	earliestFirst
	latestFirst
	smallestFirst
	greatestPrizeFirst
)

// orders and windowedOrders are drawn from evenly, so an order that is listed twice is twice as likely.
var (
	orders         = []int32{atRandom, atRandom, atRandom, atRandom, largestFirst, largestFirst, largestFirst, largestFirst, farthestFirst, farthestFirst, nearestFirst}
	windowedOrders = []int32{narrowestFirst, earliestFirst, latestFirst}
)

// sortPool chooses the order in which the pool is put back.
func (w *worker) sortPool() {
	order := w.random.Pick(orders)
	if w.windowed && w.random.Chance(windowedOrderChance) {
		order = w.random.Pick(windowedOrders)
	}
	contested := w.trading && len(w.waiting.items) > 0
	if contested && w.random.Chance(smallestFirstChance) {
		order = smallestFirst
	}
	wyrand.Shuffle(&w.random, w.pool)
	if order != atRandom {
		w.sortBy(order)
	}
	if contested && w.ranked && w.random.Chance(prizeFirstChance) {
		w.sortBy(greatestPrizeFirst)
	}
}

// sortBy is an insertion sort, which is stable, and the quickest for a dozen.
func (w *worker) sortBy(order int32) {
	pool, keys := w.pool, w.keys[:0]
	for i, c := range pool {
		key := w.sortKey(c, order)
		keys = append(keys, key)
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], pool[i] = keys[i-1], pool[i-1]
		}
		keys[i], pool[i] = key, c
	}
	w.keys = keys
}

func (in *instance) sortKey(c, order int32) int64 {
	switch order {
	case largestFirst:
		return -in.visits[c].demand
	case smallestFirst:
		return bounded(in.visits[c].bulk * float64(1+in.others))
	case farthestFirst:
		return -in.visits[c].remoteness
	case nearestFirst:
		return in.visits[c].remoteness
	case narrowestFirst:
		return in.windows[c].closes/4 - in.windows[c].opens/4
	case earliestFirst:
		return in.windows[c].opens
	case latestFirst:
		return -in.windows[c].closes
	}
	return -in.visits[c].prize
}
