package search

// filling plans first rows, one person after another. If each took all that they could, the last would find nothing
// left. So a shift is priced by how much fuller it and its post are than the roster, and all are dearer while the
// roster is further along than the people.
type filling struct {
	// all counts the roster's places, and posts those of each post. The input had filled given of them.
	all   places
	posts []places
	given float64
}

type places struct{ wanted, filled float64 }

func newFilling(b *board) *filling {
	f := &filling{all: places{wanted: 1}, posts: make([]places, len(b.posts))}
	for id := 1; id < len(b.shifts); id++ {
		for _, count := range []*places{&f.all, &f.posts[b.postOf[id]]} {
			count.wanted += float64(b.Shifts[b.shifts[id].source].Preferred)
			count.filled += float64(b.covers[id].heads)
		}
	}
	f.given = f.all.filled
	return f
}

func (f *filling) count(b *board, p *person, sign float64) {
	for _, id := range p.cells {
		if id != none {
			f.all.filled += sign
			f.posts[b.postOf[id]].filled += sign
		}
	}
}

func (f *filling) plan(c *crew, p *person) {
	const firmness, postShare, tries = 8, 0.8, 12
	due := f.given + (f.all.wanted-f.given)*float64(p.number+1)/float64(len(c.people))
	level := min(1, (f.all.filled-firmness*(f.all.filled-due))/f.all.wanted)
	f.count(c.board, p, -1)
	c.respond(p, func(id int32) float64 {
		price, fullness := c.margin(p, id), 1.0
		if post := &f.posts[c.postOf[id]]; price < 0 {
			own := float64(c.covers[id].heads) / float64(c.Shifts[c.shifts[id].source].Preferred+1)
			price, fullness = 0, postShare*post.filled/(post.wanted+1)+(1-postShare)*own
		}
		return price + firstRowSwings*c.swing*(fullness-level)
	}, tries)
	f.count(c.board, p, 1)
}
