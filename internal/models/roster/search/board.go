package search

import (
	"context"
	"math"

	"satisfactory/internal/models/roster/rota"
)

// board is the roster being worked on. Every row of it is legal at all times.
type board struct {
	*tables
	people []*person
	covers []cover
	*atlas
}

// cover is a shift's head count, with the price of one person more and of one fewer.
type cover struct {
	join, leave float64
	heads       int64
	// listed says that it is in a crew's list of shifts that want people.
	listed bool
}

// cost is weighted, and leaves out balance.
type cost struct{ medium, soft int64 }

func newBoard(ctx context.Context, problem *rota.Problem) (*board, error) {
	t, err := newTables(ctx, problem)
	if err != nil {
		return nil, err
	}
	b := &board{tables: t, covers: make([]cover, len(t.shifts))}
	known := map[*rota.Contract]*terms{}
	for i := range t.People {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		contract := t.People[i].Contract
		if known[contract] == nil {
			known[contract] = t.newTerms(contract)
		}
		b.people = append(b.people, t.newPerson(i, known[contract]))
	}
	t.measure(b.people)
	b.atlas = newAtlas(t)
	for id := int32(1); id < int32(len(b.covers)); id++ {
		b.covers[id].join = t.joining(id, 0)
	}
	return b, ctx.Err()
}

// headCost is what one more person on a shift adds to the cost of its head count.
func (t *tables) headCost(id int32, heads int64) cost {
	s := &t.Shifts[t.shifts[id].source]
	return cost{
		medium: t.Weights[rota.OpenShift] * (s.Short(heads+1) - s.Short(heads)),
		soft:   t.Weights[rota.PreferredEmployees] * (s.OffPreferred(heads+1) - s.OffPreferred(heads)),
	}
}

// joining is the price of one more person on a shift, which is infinite if it is full.
func (t *tables) joining(id int32, heads int64) float64 {
	if heads >= t.most(rota.MaxEmployees, t.Shifts[t.shifts[id].source].Most) {
		return math.Inf(1)
	}
	c := t.headCost(id, heads)
	return t.medium*float64(c.medium) + float64(c.soft)
}
