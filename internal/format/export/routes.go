package export

import (
	"slices"
	"time"

	"satisfactory/internal/flat"
	"satisfactory/model"
)

// routePage is what one driver takes along.
type routePage struct {
	Name, Colour, Dates, Hours string
	Map                        *drawing
	Timeline                   *timeline
	Stops                      table
}

// Long reports whether the stops need some of the map's room to fit on one page.
func (r routePage) Long() bool {
	const roomyStops = 20
	return len(r.Stops.Rows) > roomyStops
}

// routePages shares out a table whose first column names the track. It gives none if the table is not of that kind.
func routePages(tracks []model.Track, stops model.Table) (pages []routePage) {
	rows := map[string][][]string{}
	for _, row := range stops.Rows {
		rows[row[0]] = append(rows[row[0]], row[1:])
	}
	columns := slices.Concat(stops.Columns[1:], []model.Column{{Name: "Id"}, {Name: "Where"}, {Name: "Done"}})
	for i, track := range tracks {
		own := rows[track.Name]
		if track.Name == "" || len(track.Entries) == 0 {
			continue
		}
		if len(own) != len(track.Entries) || len(flat.Course(track)) == 0 {
			return nil
		}
		for stop, entry := range track.Entries {
			own[stop] = slices.Concat(own[stop], []string{entry.ID, entry.Place, "☐"})
		}
		one := tracks[i : i+1]
		page := routePage{
			Name: track.Name, Colour: hue(i), Dates: datesOf(one), Map: draw(one, i, true), Timeline: timelineOf(one, i),
			Stops: tableOf(model.Table{Columns: columns, Rows: own}),
		}
		if !track.Start.IsZero() && !track.End.IsZero() {
			page.Hours = track.Start.Format("15:04") + " to " + track.End.Format("15:04")
		}
		pages = append(pages, page)
	}
	return pages
}

// timeline shows when each vehicle is under way and when it is at a stop. Positions are in percent of its width.
type timeline struct {
	Ticks []stretch
	Lanes []lane
}

type lane struct {
	Name, Colour string
	Whole        stretch
	Stops        []stretch
}

type stretch struct {
	From, Length float64
	Title        string
}

func timelineOf(tracks []model.Track, first int) *timeline {
	var times []time.Time
	for _, track := range tracks {
		if !track.Start.IsZero() && !track.End.IsZero() {
			times = append(times, track.Start, track.End)
		}
	}
	if len(times) == 0 {
		return nil
	}
	start, end := slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare)
	step, layout := tickStep(end.Sub(start))
	// Ticks are counted from the local midnight, so that they fall on round times.
	midnight := time.Date(start.Year(), start.Month(), start.Day(), 0, 0, 0, 0, start.Location())
	start = midnight.Add(start.Sub(midnight).Truncate(step))
	whole := (end.Sub(start) + step/2).Seconds()
	between := func(from, to time.Time, title string) stretch {
		const thinnest = 0.2
		return stretch{From: rounded(100 * from.Sub(start).Seconds() / whole), Length: max(thinnest, rounded(100*to.Sub(from).Seconds()/whole)), Title: title}
	}
	t := &timeline{}
	for at := start; !at.After(end) && len(t.Ticks) <= 2*mostTicks; at = at.Add(step) {
		t.Ticks = append(t.Ticks, between(at, at, at.Format(layout)))
	}
	for i, track := range tracks {
		if track.Start.IsZero() || track.End.IsZero() {
			continue
		}
		l := lane{Name: track.Name, Colour: hue(first + i), Whole: between(track.Start, track.End, "")}
		for _, entry := range track.Entries {
			l.Stops = append(l.Stops, between(entry.Start, entry.End, entry.Start.Format("15:04 ")+entry.Title))
		}
		t.Lanes = append(t.Lanes, l)
	}
	return t
}

const mostTicks = 12

func tickStep(length time.Duration) (step time.Duration, layout string) {
	const day = 24 * time.Hour
	for _, minutes := range []time.Duration{1, 5, 15, 30, 60, 120, 180, 360} {
		if length <= mostTicks*minutes*time.Minute {
			return minutes * time.Minute, "15:04"
		}
	}
	return (length/mostTicks/day + 1) * day, "2 Jan"
}
