package search

import (
	"math"
	"slices"

	"satisfactory/internal/models/roster/rota"
)

// profiled reports whether the planner can plan a person's row. Only one thread at a time may ask.
func (c *crew) profiled(p *person) bool {
	if !p.examined {
		p.examined, p.profile = true, c.planner.newProfile(p)
	}
	return p.profile != nil
}

// margin is what a person's being on a shift adds to the cost of its head count, as things stand.
func (c *crew) margin(p *person, id int32) float64 {
	day := int(c.shifts[id].day)
	if slices.Contains(p.cells[day*c.lanes:][:c.lanes], id) {
		return -c.covers[id].leave
	}
	return c.covers[id].join
}

// curves gives, for each group, the price of a square minute off a fair share near the present spread. A spread that
// is wider than a shift a person is taken to be on its way down to that.
func (c *crew) curves(curves []float64) []float64 {
	curves = curves[:0]
	for _, root := range c.roots {
		root = max(c.length, min(root, c.length*math.Sqrt(float64(len(c.people)))))
		curves = append(curves, float64(c.Weights[rota.Balance])/(2*root))
	}
	return curves
}

// replan plans a person's row afresh at some prices, into the crew's row. It tries again, with a wider beam, while
// the row is short of hours and the tolls may still be finding their level.
func (c *crew) replan(p *person, prices func(id int32) float64, tries int) bool {
	c.menu, c.slopes = c.compose(c.menu, c.people[p.number:][:1]), c.curves(c.slopes)
	c.planner.quote(p, c.menu, prices, c.hour, c.slopes)
	least, found, end := math.Inf(1), false, c.planner.work+mostPlanWork
	for try := 0; try < tries && (!found || c.planner.work < end); try++ {
		if cost, ok := c.planner.plan(min(widestBeam, replanBeam*(1+try)), least, c.row); ok {
			least, found = cost, true
		}
		if found && c.shortOf(p, c.row) == 0 {
			break
		}
	}
	return found
}

// mostPlanWork is the work after which a row that is short of hours will do for now.
const mostPlanWork = 8_000_000

// shortOf is how many hours short a row would leave a person, or -1 if it is not legal.
func (c *crew) shortOf(p *person, cells []int32) int64 {
	if !c.editRow(p, cells) || !c.apply(&c.a) {
		return -1
	}
	defer c.revert(&c.a)
	return p.short
}

// respond gives a person the best row that the planner finds at some prices, if that improves the roster.
func (c *crew) respond(p *person, prices func(id int32) float64, tries int) {
	if c.threshold = 0; c.replan(p, prices, tries) && c.editRow(p, c.row) {
		c.tryAlone()
	}
}
