package search

import (
	"math"

	"satisfactory/internal/wyrand"
)

const kindsOfMove = 8

// moves are the kinds of move. Each draws one move, tries it, and reports whether it was made.
var moves = [kindsOfMove]func(*crew) bool{
	(*crew).swapShift, (*crew).swapBlock, (*crew).swapTwice, (*crew).swapBlocks,
	(*crew).changeShift, (*crew).changeBlock, (*crew).moveShift, (*crew).fill,
}

// burst is how many moves of one kind are tried in a row, which the processor predicts better than a mixture.
const burst = 16

// allowances holds evenly spaced quantiles of the exponential distribution: how many temperatures a move may cost.
var allowances = func() (table [4096]float32) {
	for i := range table {
		table[i] = float32(-math.Log((float64(i) + 0.5) / float64(len(table))))
	}
	return table
}()

// anneal tries moves at one temperature until it has tried so many, or accepted so many.
func (c *crew) anneal(temperature float64, maxMoves, maxSteps int64) {
	for endMoves, endSteps := c.moves+maxMoves, c.steps+maxSteps; c.moves < endMoves && c.steps < endSteps; {
		kind, felt := c.mix.draw(&c.random), c.felt
		move, count := moves[kind], min(burst, endMoves-c.moves, endSteps-c.steps)
		for range count {
			c.threshold = temperature * float64(allowances[c.random.Next()%uint64(len(allowances))])
			if move(c) {
				c.steps++
			}
		}
		c.moves += count
		c.mix.note(kind, count, c.felt-felt)
	}
}

// mix shares the tries among the kinds of move, by how often each has lately changed the score.
type mix struct {
	tried, felt [kindsOfMove]float64
	// upTo holds the running sum of the kinds' shares.
	upTo   [kindsOfMove]float64
	bursts int
}

func (m *mix) reset() {
	*m = mix{}
	m.share()
}

func (m *mix) draw(r *wyrand.Source) (kind int) {
	for at := r.Fraction() * m.upTo[len(moves)-1]; kind < len(moves)-1 && m.upTo[kind] <= at; {
		kind++
	}
	return kind
}

func (m *mix) note(kind int, tried, felt int64) {
	const burstsPerReview = 256
	m.tried[kind] += float64(tried)
	m.felt[kind] += float64(felt)
	if m.bursts++; m.bursts%burstsPerReview == 0 {
		m.share()
	}
}

func (m *mix) share() {
	// The root and the floor keep rare kinds in play: they may be the only way out of a dead end.
	const memory, floor = 0.95, 0.1
	var shares [kindsOfMove]float64
	best, sum := 1e-9, 0.0
	for kind := range shares {
		shares[kind] = math.Sqrt(m.felt[kind] / (m.tried[kind] + 1))
		best = max(best, shares[kind])
		m.tried[kind] *= memory
		m.felt[kind] *= memory
	}
	for kind, share := range shares {
		sum += max(share, floor*best)
		m.upTo[kind] = sum
	}
}
