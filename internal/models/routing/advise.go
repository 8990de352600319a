package routing

import (
	"fmt"
	"slices"
	"strings"

	"satisfactory/model"
	"satisfactory/protocol"
)

// adviceBudget is how many stops one analysis may drive past, which is about a tenth of a second's worth.
const adviceBudget = 1_500_000

// obstacles are the hard constraints, from the one that is hardest to do anything about, in the words for one vehicle
// and for several.
var obstacles = []struct {
	constraint   int
	one, several string
}{
	{unsuitableVehicle, "lacks a skill or is not allowed", "lack a skill or are not allowed"},
	{vehicleCapacity, "has no room for the load", "have no room for the load"},
	{maxVisits, "has all the visits it may make", "have all the visits they may make"},
	{noRoad, "has no road there", "have no road there"},
	{serviceLate, "would be late for it or for a later visit", "would be late for it or for a later visit"},
	{vehicleEndsLate, "would end the route too late", "would end their routes too late"},
}

// Unassigned tries each unassigned visit on each vehicle, where it fits best, and counts what the plain scorer objects to.
func (p *problem) Unassigned(plan model.Plan) []protocol.Unassigned {
	var list []protocol.Unassigned
	var hosts []*host
	budget := adviceBudget
	for i, owner := range p.owners(plan) {
		if owner != none {
			continue
		}
		if hosts == nil {
			for vehicle, route := range plan {
				hosts = append(hosts, p.newHost(int32(vehicle), route))
			}
		}
		advice := protocol.Unassigned{
			ID: p.visits[i].ID, Causes: []protocol.Cause{},
			Text: p.visits[i].label() + " is one of too many unassigned visits to examine at once; ask for its recommendations",
		}
		if budget > 0 {
			advice.Text, advice.Causes = p.examine(int32(i), hosts, &budget)
		}
		list = append(list, advice)
	}
	return list
}

func (p *problem) examine(index int32, hosts []*host, budget *int) (string, []protocol.Cause) {
	const perVehicle = 4 // what a try costs beside its stops
	counts, tally := make([]int, len(obstacles)), p.newTally()
	var goneHome, free int
	for _, h := range hosts {
		if h.goneHome {
			goneHome++
			continue
		}
		*budget -= len(h.route) + perVehicle
		tally.Reset()
		h.try(index, slices.MinFunc(h.openings(&p.visits[index]), opening.compare).position, tally)
		cause := 0
		for cause < len(obstacles) && tally.Cost(obstacles[cause].constraint) <= h.tally.Cost(obstacles[cause].constraint) {
			cause++
		}
		if cause < len(obstacles) {
			counts[cause]++
		} else {
			free++
		}
	}
	var parts []string
	say := func(count int, one, several string) {
		if count == 1 {
			parts = append(parts, "1 "+one)
		} else if count > 1 {
			parts = append(parts, fmt.Sprintf("%d %s", count, several))
		}
	}
	causes := []protocol.Cause{}
	for i, obstacle := range obstacles {
		if say(counts[i], obstacle.one, obstacle.several); counts[i] > 0 {
			causes = append(causes, protocol.Cause{Constraint: constraints[obstacle.constraint].Key, Count: counts[i]})
		}
	}
	if say(goneHome, "has gone home", "have gone home"); goneHome > 0 {
		causes = append(causes, protocol.Cause{Constraint: "freezeTime", Count: goneHome})
	}
	say(free, "could take it", "could take it")
	return fmt.Sprintf("%s: of %s, %s", p.visits[index].label(), plural(len(hosts), "vehicle"), strings.Join(parts, ", ")), causes
}
