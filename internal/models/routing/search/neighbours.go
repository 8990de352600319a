package search

import (
	"context"
	"slices"

	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

// neighbourhood lists for each visit the ones most likely to be next to it in a good route, the likeliest first.
type neighbourhood struct {
	neighbours []int32
	listed     int // for each visit
	// spacing is the drive from each visit to its tenth nearest place, and meanSpacing their mean: the scale of a
	// typical change to a route.
	spacing     []float32
	meanSpacing float64
}

func (n *neighbourhood) near(c int32) []int32 { return n.neighbours[int(c)*n.listed:][:n.listed] }

func (in *instance) findNeighbours(ctx context.Context, start model.Start) error {
	in.listed = max(0, min(listedNeighbours, int(in.n)-1))
	in.neighbours, in.spacing = make([]int32, int(in.n)*in.listed), make([]float32, in.n)
	// The visits at a place are numbered from first[place] up to first[place+1].
	first := make([]int32, in.nowhere+1)
	for _, v := range in.visits {
		first[v.place+1]++
	}
	for place := range in.nowhere {
		first[place+1] += first[place]
	}
	start.Divide(int(in.n), func(from, to int) { in.listNeighbours(ctx, first, int32(from), int32(to)) })
	in.meanSpacing = max(1, meanWithoutStrays(in.spacing))
	return ctx.Err()
}

// listNeighbours fills in the lists and the spacing of a run of visits.
func (in *instance) listNeighbours(ctx context.Context, first []int32, begin, end int32) {
	const tenth = 10
	// With windows, the nearest visits are often at the wrong time of day, so more are looked at.
	candidates := in.listed
	if in.windowed {
		candidates *= windowedCandidates
	}
	places, likeliest := make(travel.Shortlist, 0, candidates+1), make(travel.Shortlist, 0, in.listed)
	for c := begin; c < end && (c%32 != 0 || ctx.Err() == nil); c++ {
		here := in.visits[c].place
		if c == first[here] || c == begin {
			in.nearestPlaces(here, first, &places)
		}
		likeliest = likeliest[:0]
		offered := 0
		for i := 0; i < len(places) && offered < candidates; i++ {
			// Of a crowd at one address, each visit gets to know a different few, and so the next addresses too.
			from, crowd := first[places[i].ID], first[places[i].ID+1]-first[places[i].ID]
			for j := range min(crowd, int32(max(crowdNeighbours, 2*candidates/len(places)))) {
				if other := from + (c+1+j)%crowd; other != c {
					likeliest.Offer(other, min(in.awkwardness(c, other), in.awkwardness(other, c)))
					offered++
				}
			}
		}
		near := in.near(c)
		for i, neighbour := range likeliest {
			near[i] = neighbour.ID
		}
		for i := len(likeliest); i < in.listed; i++ {
			near[i] = (c + 1 + int32(i)) % in.n
		}
		for i := min(tenth, len(places)-1); i >= 0 && in.spacing[c] == 0; i-- {
			if seconds := in.leg(here, places[i].ID); seconds != in.blocked {
				in.spacing[c] = float32(seconds)
			}
		}
	}
}

// meanWithoutStrays keeps one mistyped location from setting the scale for all the others.
func meanWithoutStrays(spacing []float32) (mean float64) {
	sorted := slices.Sorted(slices.Values(spacing))
	for _, seconds := range sorted {
		mean += float64(min(seconds, 3*sorted[(len(sorted)-1)*9/10])) / float64(len(sorted))
	}
	return mean
}

func (in *instance) nearestPlaces(here int32, first []int32, places *travel.Shortlist) {
	*places = (*places)[:0]
	if in.atlas.Geometric() {
		in.atlas.Nearest(here, places)
		return
	}
	// Going outwards from here meets the near places early, which spares the shortlist most of its shuffling.
	for step := range 2 * in.nowhere {
		place := here + step/2 - step%2*step
		if place >= 0 && place < in.nowhere && first[place] < first[place+1] {
			places.Offer(place, float64(in.nearer(here, place)))
		}
	}
}

// nearer is the shorter of the legs there and back.
func (l *legs) nearer(here, there int32) int64 {
	return min(l.leg(here, there), l.legInto(there, here))
}

// awkwardness says how badly b follows a: the drive, and some of the waiting or lateness that cannot be avoided.
func (in *instance) awkwardness(a, b int32) float64 {
	drive := float64(in.leg(in.visits[a].place, in.visits[b].place))
	if !in.windowed {
		return drive
	}
	from, to := &in.windows[a], &in.windows[b]
	wait := float64(to.opens) - drive - float64(from.closes)
	late := float64(from.opens) + float64(from.service) + drive + float64(to.service) - float64(to.closes)
	return drive + waitAwkwardness*max(0, wait) + lateAwkwardness*max(0, late)
}
