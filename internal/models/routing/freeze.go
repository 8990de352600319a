package routing

import "slices"

// freezeRoutes finds what each vehicle had set out for by freezeTime.
func (p *problem) freezeRoutes() {
	if p.freeze == always {
		return
	}
	for i, route := range p.given {
		v := &p.vehicles[i]
		place, now := v.home, v.leaves
		for _, index := range route {
			next := &p.visits[index]
			seconds := p.drive(place, next.place).seconds
			if next.arrived < now {
				next.arrived = now + seconds
			}
			if setOut := max(now, max(next.arrived, next.opens)-seconds); setOut >= p.freeze {
				break
			}
			next.frozen, place = true, next.place
			_, now = next.serve(next.arrived)
			v.frozen++
		}
		if v.frozen == 0 {
			continue
		}
		v.pinned = max(v.pinned, v.frozen)
		v.goneHome = v.frozen == len(route) && now < p.freeze && !v.OpenRoute
		for _, index := range route {
			loaded := &p.visits[index]
			if loaded.allowed == nil && slices.ContainsFunc(loaded.Demand, func(demand int64) bool { return demand != 0 }) {
				loaded.allowed, loaded.onBoard = []int32{int32(i)}, true
			}
		}
	}
}
