package search

import "math"

const nowhere = -1

// blink is the chance, out of 2³², that a position is overlooked.
const blink = 1 << 32 / 200

// offer is the cheapest position found so far for one visit.
type offer struct {
	c     int32
	after int32 // nowhere until one is found
	price int64 // what a position must stay under
	// mostToll is what the visit is worth in tolls. At 0, it overloads no route.
	mostToll float64
	// blind picks the positions that are overlooked, so that the same visits are not always put back the same way.
	blind uint32
}

// firmOffer takes any price, but no overload.
func (in *instance) firmOffer(c int32) offer {
	if in.table == nil {
		return offer{c: c, after: nowhere, price: math.MaxInt64}
	}
	return offer{c: c, after: nowhere, price: 2 * dearest}
}

// nearby tries the anchors and the nearest neighbours, and goes on to farther ones only while the offer is dear.
func (w *worker) nearby(o *offer) {
	near, place := w.near(o.c)[:w.tried], w.visits[o.c].place
	first := min(len(near), firstNeighbours)
	w.beside(o, near[:first])
	w.beside(o, w.anchors)
	reach := float64(o.price)*reachPerPrice + float64(w.spacing[o.c])*reachPerSpacing
	if first < len(near) && float64(w.leg(place, w.visits[near[first]].place)) < reach {
		w.beside(o, near[first:])
	}
}

// beside prices the positions on both sides of each of some nodes. This loop is where the search spends its time.
func (w *worker) beside(o *offer, list []int32) {
	w.work += len(list)
	if w.table == nil {
		w.besideUntabled(o, list)
		return
	}
	v := &w.visits[o.c]
	nodes, routes, demand := w.nodes, w.routes, v.demand
	from := w.row(w.table, v.place)
	to := w.row(w.transposed, v.place)[:len(from)]
	for _, i := range list {
		n := &nodes[i]
		in, out := int64(to[n.place]), int64(from[n.nextPlace])
		inBefore, outBefore := int64(to[n.prevPlace]), int64(from[n.place])
		after, before := in+out-n.out, inBefore+outBefore-n.in
		if min(after, before) >= o.price || n.route < 0 {
			continue
		}
		if max(in, out, inBefore, outBefore) == far {
			w.besideUntabled(o, []int32{i})
			continue
		}
		var toll int64
		if on := &routes[n.route]; demand > on.room {
			if toll = on.tollFor(demand, o.mostToll); min(after, before)+toll >= o.price {
				continue
			}
		}
		if after+toll < o.price {
			w.consider(o, i, in, out, after+toll)
		}
		if before+toll < o.price {
			w.consider(o, n.prev, inBefore, outBefore, before+toll)
		}
	}
}

// besideUntabled works out as few legs as it can, since each costs a square root.
func (w *worker) besideUntabled(o *offer, list []int32) {
	v, geometric := &w.visits[o.c], w.atlas.Geometric()
	w.work += len(list)
	for _, i := range list {
		n := &w.nodes[i]
		if n.route < 0 {
			continue
		}
		var toll int64
		if on := &w.routes[n.route]; v.demand > on.room {
			if toll = on.tollFor(v.demand, o.mostToll); toll >= o.price || toll == wall {
				continue
			}
		}
		in := w.compute(n.place, v.place)
		out := in
		if !geometric {
			out = w.compute(v.place, n.place)
		}
		// By the triangle inequality, a detour is at least twice what one of its legs exceeds the direct one by.
		if n.out >= 0 && (!geometric || n.nextPlace == w.nowhere || 2*(in-n.out)+toll < o.price) {
			onward := w.compute(v.place, n.nextPlace)
			if price := in + onward - n.out + toll; price < o.price {
				w.consider(o, i, in, onward, price)
			}
		}
		if n.in >= 0 && (!geometric || 2*(out-n.in)+toll < o.price) {
			there := w.compute(n.prevPlace, v.place)
			if price := there + out - n.in + toll; price < o.price {
				w.consider(o, n.prev, there, out, price)
			}
		}
	}
}

// tollFor prices the overload that a demand adds to a route which lacks the room for it.
func (r *route) tollFor(demand int64, most float64) int64 {
	if toll := float64(demand-max(0, r.room)) * r.toll; toll < most && toll < dearest {
		return int64(toll)
	}
	return wall
}

// wall is dearer than any offer's price.
const wall = math.MaxInt64/2 - 1

// consider takes a position whose detour and toll are low enough, if it keeps the other rules and is still cheapest.
func (w *worker) consider(o *offer, after int32, in, out, price int64) {
	from := &w.nodes[after]
	if w.timed {
		window := &w.windows[o.c]
		if done := window.leave(from.depart + in); done > window.closes || done+out > w.nodes[from.next].latest {
			return
		}
	}
	if in == w.blocked || out == w.blocked || (uint32(after)^o.blind)*0x9e3779b1 < blink {
		return
	}
	r := from.route
	if w.choosy {
		if !w.accepts(r, o.c) {
			return
		}
		if had := w.visits[o.c].had; had >= 0 && had != r {
			price += w.movePrice
		}
	}
	if after >= w.n && from.next >= w.n {
		price += w.price(w.vehicles[r].FixedCost) + 1 // on a tie, no further vehicle is used
		if w.vehicles[r].IdleHard > 0 {
			price = -dearest
		}
	}
	if price < o.price {
		o.after, o.price = after, price
	}
}

// anywhere prices every position of every route that could take the visit, up to a bound on the work.
func (w *worker) anywhere(o *offer) {
	const mostPositions = 3000
	demand, positions := w.visits[o.c].demand, 0
	first := w.random.Below(len(w.fleet))
	w.work += len(w.fleet) / 2
	for _, part := range [2][]int32{w.fleet[first:], w.fleet[:first]} {
		for _, r := range part {
			if demand > w.routes[r].room || w.choosy && !w.accepts(r, o.c) || positions > mostPositions && w.routes[r].size > 0 {
				continue
			}
			w.throughout(o, r)
			positions += int(w.routes[r].size)
		}
	}
}

// throughout prices every position of one route. Every other node is enough, since both of its sides are priced.
func (w *worker) throughout(o *offer, r int32) {
	if o.mostToll == 0 && w.visits[o.c].demand > w.routes[r].room {
		return
	}
	list := append(w.scratch[:0], w.start(r))
	for i := w.nodes[w.start(r)].next; i < w.n; {
		if list = append(list, w.nodes[i].next); w.nodes[i].next >= w.n {
			break
		}
		i = w.skip(i, 2)
	}
	w.beside(o, list)
	w.scratch, w.work = list, w.work+len(list)
}

// hopeless reports whether no vehicle could make a visit even if it made no other.
func (in *instance) hopeless(c int32) bool {
	v, window := &in.visits[c], &in.windows[c]
vehicles:
	for r := range int32(len(in.vehicles)) {
		by := &in.vehicles[r]
		if by.Closed || v.demand > in.rooms[r] || !v.suitedBy(r) {
			continue
		}
		for i, room := range in.othersOf(in.otherLimits, r) {
			if in.othersOf(in.otherDemands, c)[i] > room {
				continue vehicles
			}
		}
		there, back := in.leg(by.Start, v.place), in.leg(v.place, by.End)
		if there == in.blocked || back == in.blocked {
			there, back = 0, 0 // another visit may lead there
		}
		if done := window.leave(by.Leaves + there); done <= window.closes && done+back <= by.Due {
			return false
		}
	}
	return true
}
