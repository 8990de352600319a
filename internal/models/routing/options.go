package routing

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"satisfactory/model"
	"satisfactory/protocol"
)

// optionsPerVehicle is how many positions in one route are offered.
const optionsPerVehicle = 2

// Options offers the best positions for a visit in each route, apart from where it is. A pinned visit has none, and
// one whose load is on board can move only within its vehicle.
func (p *problem) Options(plan model.Plan, item int) []model.Option {
	v, index := &p.visits[item], int32(item)
	owner := p.owners(plan)[item]
	var origin departure
	if owner != none {
		position := slices.Index(plan[owner], index)
		if position < p.vehicles[owner].pinned {
			return nil
		}
		origin = departure{p.newHost(owner, plan[owner]), p.newHost(owner, slices.Delete(slices.Clone(plan[owner]), position, position+1)), position}
	}
	var options []model.Option
	for i, route := range plan {
		if p.vehicles[i].goneHome || v.onBoard && v.had != int32(i) {
			continue
		}
		h := origin.without
		if int32(i) != owner {
			h = p.newHost(int32(i), route)
		}
		openings := slices.DeleteFunc(h.openings(v), func(o opening) bool { return h == origin.without && o.position == origin.position })
		slices.SortStableFunc(openings, opening.compare)
		for _, o := range openings[:min(optionsPerVehicle, len(openings))] {
			options = append(options, p.option(index, origin, h, o.position))
		}
	}
	return options
}

// departure is the route that a visit leaves, with and without it. It is zero for an unassigned visit.
type departure struct {
	with, without *host
	position      int
}

// scoreInto adds the route as it is to a tally. The route that a visit leaves is in every option, and may be long.
func (h *host) scoreInto(tally *model.Tally) {
	for constraint := range constraints {
		tally.Add(constraint, h.tally.Cost(constraint), nil)
	}
}

func (p *problem) option(index int32, origin departure, h *host, position int) model.Option {
	v := &p.visits[index]
	o := model.Option{Before: p.newTally(), After: p.newTally()}
	h.try(index, position, o.After)
	if origin.with == nil {
		p.scoreUnassigned(v, o.Before)
	} else {
		origin.with.scoreInto(o.Before)
		o.Patch = append(o.Patch, protocol.PatchOperation{Op: "remove", Path: pathOf("vehicles", origin.with.ID, "visits/"+strconv.Itoa(origin.position))})
	}
	if h != origin.without {
		h.scoreInto(o.Before)
		if origin.with != nil {
			origin.without.scoreInto(o.After)
			o.Patch = append(o.Patch, p.restateArrival(origin.without.vehicle, origin.without.trip)...)
		}
	}
	if id := quoted(v.ID); len(h.route) == 0 {
		o.Patch = append(o.Patch, protocol.PatchOperation{Op: "add", Path: pathOf("vehicles", h.ID, "visits"), Value: json.RawMessage("[" + id + "]")})
	} else {
		o.Patch = append(o.Patch, protocol.PatchOperation{Op: "add", Path: pathOf("vehicles", h.ID, "visits/"+strconv.Itoa(position)), Value: json.RawMessage(id)})
	}
	o.Patch = append(o.Patch, p.restateArrival(h.vehicle, h.tried)...)

	where := "as its only stop"
	if position > 0 {
		where = fmt.Sprintf("as stop %d, after %s", position+1, h.tried.stops[position-1].label())
	} else if len(h.route) > 0 {
		where = "as its first stop"
	}
	o.Description = fmt.Sprintf("%s, %s, starting at %s", h.ID, where, p.timeOfDay(h.vehicle, h.tried.stops[position].start))
	return o
}

// restateArrival writes the arrival at a route's first visit that is not frozen. Without it, the patched input could
// say that the vehicle set out for that visit in the past.
func (p *problem) restateArrival(v *vehicle, t trip) []protocol.PatchOperation {
	if p.freeze == always || len(t.stops) <= v.frozen {
		return nil
	}
	next := t.stops[v.frozen]
	arrival, _ := p.write(v, next.arrival).MarshalJSON()
	return []protocol.PatchOperation{{Op: "add", Path: pathOf("visits", next.ID, "arrivalTime"), Value: arrival}}
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func pathOf(list, id, rest string) string {
	return "/" + list + "/[id=" + pointerEscapes.Replace(id) + "]/" + rest
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}
