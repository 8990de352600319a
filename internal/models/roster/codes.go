package roster

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"satisfactory/model"
)

// codes gives each shift a few characters to stand for it in the grid, and a table of what they mean. A code is the
// start of the shift's type, or else its hours, and then the number of its location if there are several.
func (p *problem) codes() ([]string, *model.Table) {
	key := &model.Table{Title: "Key", Columns: []model.Column{{Name: "Code"}, {Name: "Meaning"}}}
	types, places := map[string]int32{}, newNumbering()
	hours := map[string]map[string]bool{} // by type, the times of day that its shifts have
	for _, id := range p.allInOrder() {
		if in := &p.input.Shifts[id]; !p.Shifts[id].History {
			if _, seen := types[in.Type]; !seen && in.Type != "" {
				types[in.Type], hours[in.Type] = id, map[string]bool{}
			}
			if in.Type != "" {
				hours[in.Type][p.timesOfDay(id)] = true
			}
			places.of(in.Location)
		}
	}
	names := slices.Sorted(maps.Keys(types))
	short := abbreviate(names)
	slices.SortFunc(names, func(a, b string) int { return p.Earlier(types[a], types[b]) })
	for _, name := range names {
		const mostListed = 2
		meaning := name
		if len(hours[name]) <= mostListed {
			meaning += ", " + strings.Join(slices.Sorted(maps.Keys(hours[name])), " or ")
		}
		key.Rows = append(key.Rows, []string{short[name], meaning})
	}
	numbered := len(places.names) > 2
	codes := make([]string, len(p.Shifts))
	for i := range codes {
		in := &p.input.Shifts[i]
		if codes[i] = short[in.Type]; in.Type == "" {
			codes[i] = strings.ReplaceAll(p.timesOfDay(int32(i)), ":00", "")
		}
		if place := places.numbers[in.Location]; numbered && place > 0 {
			codes[i] += "@" + strconv.Itoa(place)
		}
	}
	for place := 1; numbered && place < len(places.names); place++ {
		key.Rows = append(key.Rows, []string{"@" + strconv.Itoa(place), places.names[place]})
	}
	return codes, key
}

func (p *problem) timesOfDay(shift int32) string {
	start, end := p.times(shift)
	return start.Format("15:04") + "-" + end.Format("15:04")
}

// abbreviate cuts each of some sorted names to the shortest start that no other has. Very short names stay whole.
func abbreviate(names []string) map[string]string {
	const shortEnough = 2
	short := make(map[string]string, len(names))
	for i, name := range names {
		letters, length := []rune(name), 1
		for _, other := range names[max(0, i-1):min(len(names), i+2)] {
			for other != name && length < len(letters) && strings.HasPrefix(other, string(letters[:length])) {
				length++
			}
		}
		if short[name] = string(letters[:length]); len(letters) <= shortEnough {
			short[name] = name
		}
	}
	return short
}
