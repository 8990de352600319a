package search

import (
	"math"
	"slices"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

// record keeps the board's exact score, and the best plan that it has held.
type record struct {
	// plain is the score without balance, and squares holds each group's sum of squares.
	plain   model.Score
	squares []rota.Squares
	best    model.Score
	// bestRows holds each person's cells. Only the rows of those in dirty may differ from the board's.
	bestRows [][]int32
	dirty    []*person
}

// begin starts the record of a board that holds only the pins, which score so.
func (r *record) begin(b *board, pins model.Score) {
	r.plain, r.best, r.squares = pins, pins, make([]rota.Squares, b.groups)
	for _, p := range b.people {
		r.bestRows = append(r.bestRows, slices.Clone(p.cells))
		for g, surplus := range p.surplus {
			r.squares[g] = r.squares[g].Plus(rota.Square(surplus))
		}
	}
	r.plain.Soft += r.balance(b.tables)
}

func (r *record) balance(t *tables) (cost int64) {
	for _, squares := range r.squares {
		cost += t.Weights[rota.Balance] * squares.Root()
	}
	return cost
}

// score is the board's, as of the last collect.
func (r *record) score(t *tables) model.Score { return r.plain.Sub(model.Score{Soft: r.balance(t)}) }

// collect books what the crews have done, and tells each of the others' work.
func (r *record) collect(crews []*crew) {
	for _, c := range crews {
		r.plain = r.plain.Sub(model.Score{Medium: c.spent.medium, Soft: c.spent.soft})
		for g := range r.squares {
			r.squares[g] = r.squares[g].Plus(c.squares[g])
		}
		r.dirty = append(r.dirty, c.dirty...)
		c.spent, c.dirty = cost{}, c.dirty[:0]
		clear(c.squares)
	}
	for _, c := range crews {
		for g, squares := range r.squares {
			c.spreads[g] = squares.Float()
			c.roots[g] = math.Sqrt(c.spreads[g])
		}
	}
}

// keep makes the board the best plan, unless it is worse.
func (r *record) keep(t *tables) {
	if score := r.score(t); !r.best.Better(score) {
		r.best = score
		for _, p := range r.dirty {
			copy(r.bestRows[p.number], p.cells)
			p.dirty = false
		}
		r.dirty = r.dirty[:0]
	}
}

// plan writes rows of cells, with the pins, as the input numbers them.
func (b *board) plan(rows [][]int32) model.Plan {
	plan := make(model.Plan, len(rows))
	for i, cells := range rows {
		row := make([]int32, 0, len(b.people[i].pins)+max(0, b.open.Count()))
		for _, pin := range b.people[i].pins {
			row = append(row, pin.source)
		}
		for _, id := range cells {
			if id != none {
				row = append(row, b.shifts[id].source)
			}
		}
		if b.lanes > 1 || len(b.people[i].pins) > 0 {
			slices.SortFunc(row, b.Earlier)
		}
		plan[i] = row
	}
	return plan
}
