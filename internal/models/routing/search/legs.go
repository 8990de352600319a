package search

import (
	"context"
	"math"

	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

// mostTabled is the most places whose legs are kept in a table, of 2 bytes for each pair. Beyond it, working a leg
// out from coordinates is as quick as fetching it from memory.
const mostTabled = 3200

// far stands in the table for any leg of that many seconds or more, which is worked out when it matters. The search
// mostly waits for the table, so narrow entries make it quicker.
const far = math.MaxUint16

// legs gives the driving time between places, which it numbers as its atlas does.
type legs struct {
	atlas *travel.Atlas
	// nowhere is one more place, where open routes end, no time away from any other.
	nowhere int32
	// blocked stands for a leg that may not be driven, and is longer than any that may.
	blocked int64
	noRoad  int64 // blocked, or 0
	// table has a row for each origin, and transposed for each destination. They are nil if there are too many places.
	table, transposed []uint16
	width             int
}

func newLegs(ctx context.Context, task *Task, start model.Start) (legs, error) {
	atlas, err := travel.NewAtlas(ctx, task.Roads)
	if err != nil {
		return legs{}, err
	}
	l := legs{atlas: atlas, nowhere: int32(atlas.Len()), blocked: task.LongestLeg + 1, width: atlas.Len() + 1}
	if task.NeedsRoads {
		l.noRoad = l.blocked
	}
	if l.blocked > math.MaxInt32 || atlas.Geometric() && atlas.Len() > mostTabled {
		return l, nil
	}
	l.table = make([]uint16, l.width*l.width)
	start.Divide(atlas.Len(), func(first, end int) {
		for from := int32(first); from < int32(end) && ctx.Err() == nil; from++ {
			row := l.row(l.table, from)
			for to := range l.nowhere {
				row[to] = uint16(min(far, l.compute(from, to)))
			}
		}
	})
	l.transposed = l.table
	if !atlas.Geometric() {
		l.transposed = make([]uint16, len(l.table))
		const strip = 16 // a cache line of origins at a time
		for first := 0; first < l.width && ctx.Err() == nil; first += strip {
			for to := range l.width {
				for from := first; from < min(first+strip, l.width); from++ {
					l.transposed[to*l.width+from] = l.table[from*l.width+to]
				}
			}
		}
	}
	return l, ctx.Err()
}

func (l *legs) row(table []uint16, place int32) []uint16 {
	return table[int(place)*l.width:][:l.width]
}

func (l *legs) leg(from, to int32) int64 {
	if l.table != nil {
		if seconds := l.table[int(from)*l.width+int(to)]; seconds != far {
			return int64(seconds)
		}
	}
	return l.compute(from, to)
}

// legInto is leg, for a caller that asks about one destination again and again: the answers lie together in memory.
func (l *legs) legInto(from, to int32) int64 {
	if l.table != nil {
		if seconds := l.transposed[int(to)*l.width+int(from)]; seconds != far {
			return int64(seconds)
		}
	}
	return l.compute(from, to)
}

func (l *legs) compute(from, to int32) int64 {
	if from == l.nowhere || to == l.nowhere {
		return 0
	}
	if seconds := l.atlas.Seconds(from, to); seconds != travel.NoRoad {
		return seconds
	}
	return l.noRoad
}
