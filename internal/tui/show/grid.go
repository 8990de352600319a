package show

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"satisfactory/model"
)

// Grid draws tracks as people by days, a letter to a shift, over its key. It shows what fits from the person top and
// the day firstDay on, and holds both to what there is. It is nil if nothing has a time.
func Grid(tracks []model.Track, top, firstDay *int, width, height int) []string {
	const chrome, longestName = 4, 18 // two lines of heading, the open shifts and the key
	first, last, kinds := survey(tracks)
	if kinds.marks == nil {
		return nil
	}
	people, open := tracks[:len(tracks)-1], tracks[len(tracks)-1]
	nameWidth := len("Open")
	for _, person := range people {
		nameWidth = max(nameWidth, ansi.StringWidth(Clean(person.Name)))
	}
	nameWidth = min(nameWidth, longestName, width/3)
	days := last - first + 1
	cell := max(2, min(3, (width-nameWidth)/days))
	shown := max(1, min(days, (width-nameWidth)/cell))
	*top, *firstDay = max(0, min(*top, len(people)-(height-chrome))), max(0, min(*firstDay, days-shown))
	row := func(name string, mark func(day int) string) string {
		line := Pad(name, nameWidth)
		for day := first + *firstDay; day < first+*firstDay+shown; day++ {
			line += strings.Repeat(" ", cell-1) + mark(day)
		}
		return line
	}

	lines := []string{
		Cut(strings.Repeat(" ", nameWidth+cell-1)+dateLine(first+*firstDay, shown, cell), width),
		row("", func(day int) string {
			weekday := model.DateOf(day).Time().Weekday()
			if weekday == time.Saturday || weekday == time.Sunday {
				return Dim.Render("s")
			}
			return Accent.Render(weekday.String()[:1])
		}),
	}
	visible := people[*top:min(len(people), *top+max(0, height-chrome))]
	for _, person := range visible {
		worked := byDay(person)
		lines = append(lines, row(Clean(person.Name), func(day int) string { return kinds.mark(worked[day]) }))
	}
	if gaps := byDay(open); len(gaps) > 0 {
		lines = append(lines, row(Warn.Render("Open"), func(day int) string { return tally(len(gaps[day])) }))
	}
	position := ""
	if len(visible) < len(people) {
		position = Dim.Render(fmt.Sprintf("%d–%d of %d", *top+1, *top+len(visible), len(people)))
	}
	return append(lines, Spread(kinds.key, position, width))
}

func tally(n int) string {
	switch {
	case n == 0:
		return " "
	case n > 9:
		return Warn.Render("+")
	}
	return Warn.Render(fmt.Sprint(n))
}

// dateLine names the first day shown, and each Monday that has room.
func dateLine(from, days, cell int) string {
	var line string
	for i := range days {
		date := model.DateOf(from + i).Time()
		label := date.Format("2 Jan")
		if i == 0 || date.Weekday() == time.Monday && len(line) < i*cell && i*cell+len(label) <= (days-1)*cell+1 {
			line += strings.Repeat(" ", i*cell-len(line)) + label
		}
	}
	return Dim.Render(line)
}

func dayOf(t time.Time) int {
	return int(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() / (24 * 60 * 60))
}

func byDay(track model.Track) map[int][]model.Entry {
	days := map[int][]model.Entry{}
	for _, entry := range track.Entries {
		if !entry.Start.IsZero() {
			days[dayOf(entry.Start)] = append(days[dayOf(entry.Start)], entry)
		}
	}
	return days
}

// kinds gives each kind of shift its letter.
type kinds struct {
	of    func(model.Entry) string
	marks map[string]string
	key   string
}

func (k kinds) mark(entries []model.Entry) string {
	switch len(entries) {
	case 0:
		return Dim.Render("·")
	case 1:
		return k.marks[k.of(entries[0])]
	}
	return Strong.Render("+")
}

// survey finds the first and last day and the kinds of shift: by title if there are few, and otherwise by the time of day.
func survey(tracks []model.Track) (first, last int, k kinds) {
	const few = 12
	var entries []model.Entry
	titles := map[string]bool{}
	for _, track := range tracks {
		for _, entry := range track.Entries {
			if !entry.Start.IsZero() {
				entries, titles[entry.Title] = append(entries, entry), true
			}
		}
	}
	if entries == nil {
		return 0, 0, k
	}
	if k.of = partOfDay; len(titles) <= few && !titles[""] && !titles[entries[0].ID] {
		k.of = func(entry model.Entry) string { return entry.Title }
	}
	starts := map[string]int{}
	first, last = dayOf(entries[0].Start), dayOf(entries[0].Start)
	for _, entry := range entries {
		first, last = min(first, dayOf(entry.Start)), max(last, dayOf(entry.Start))
		starts[k.of(entry)] = max(starts[k.of(entry)], entry.Start.Hour())
	}
	names := slices.SortedFunc(maps.Keys(starts), func(a, b string) int { return cmp.Or(starts[a]-starts[b], strings.Compare(a, b)) })
	k.marks = map[string]string{}
	taken := map[rune]bool{}
	for i, name := range names {
		letters := []rune(strings.ToUpper(name) + "ABCDEFGHIJKLM")
		letter := letters[slices.IndexFunc(letters, func(r rune) bool {
			return !taken[r] && (unicode.IsLetter(r) || unicode.IsDigit(r)) && ansi.StringWidth(string(r)) == 1
		})]
		taken[letter], k.marks[name] = true, Hue(i).Render(string(letter))
		k.key += k.marks[name] + " " + Dim.Render(Clean(name)) + "  "
	}
	k.key = strings.TrimSpace(k.key)
	return first, last, k
}

func partOfDay(entry model.Entry) string {
	switch hour := entry.Start.Hour(); {
	case hour < 4 || hour >= 19:
		return "night"
	case hour < 8:
		return "early"
	case hour < 12:
		return "day"
	}
	return "late"
}
