package show

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"satisfactory/model"
	"satisfactory/protocol"
)

func plain(lines []string) string {
	for i, line := range lines {
		lines[i] = strings.TrimRight(ansi.Strip(line), " ")
	}
	return strings.Join(lines, "\n")
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func FuzzCleanLeavesNoControlCharacter(f *testing.F) {
	for _, seed := range []string{"\x1b[2J", "\u009b31m", "\x9b31m", "a\r\nb", "\u202eevil", "Zoë 👩‍⚕️"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if clean := Clean(text); strings.ContainsFunc(clean, unicode.IsControl) || strings.ToValidUTF8(clean, "") != clean || strings.Contains(clean, "\u202e") {
			t.Errorf("Clean(%q) = %q", text, clean)
		}
	})
}

func TestAGridThatIsTooWideIsCutIntoWeeks(t *testing.T) {
	grid := model.Table{Grid: true, Columns: Headings("Who"), Rows: [][]string{{"李明"}}}
	for day := range 10 {
		grid.Columns, grid.Rows[0] = append(grid.Columns, model.Column{Name: fmt.Sprint(day)}), append(grid.Rows[0], "EL"[day%2:day%2+1])
	}
	grid.Rows[0][2] = ""
	same(t, ansi.Strip(Table(grid, 30)), "Who   0  1  2  3  4  5  6\n李明  E  ·  E  L  E  L  E\n\nWho   7  8  9\n李明  L  E  L")
}

func TestATableIsCutInItsWidestTextAndNeverInANumber(t *testing.T) {
	table := Columns(Headings("Name", "Hours>"), [][]string{{"Maximiliane Oberhuber", "123456789.5"}, {"Ada", "8"}}, 24)
	same(t, ansi.Strip(table), "Name               Hours\nMaximilian…  123456789.5\nAda                    8")
}

func TestTextWrapsOnlyAtSpaces(t *testing.T) {
	same(t, Hang("1. ", "Ada takes feb03-early-lead from Ben", 24), "1. Ada takes\n   feb03-early-lead from\n   Ben")
}

func TestASparklineFollowsTheLevelThatChanges(t *testing.T) {
	at := func(second int, medium, soft int64) Sample {
		return Sample{time.Duration(second) * time.Second, protocol.Score{Medium: medium, Soft: soft}}
	}
	same(t, ansi.Strip(Curve{at(0, 0, -6), at(2, 0, -3), at(4, 0, 0)}.Sparkline(4, 4*time.Second)), "▁▄▄▇")
	// The soft score falls while shifts are being filled, and that is no step back.
	same(t, ansi.Strip(Curve{at(0, -2, 0), at(2, -1, -5), at(4, 0, -9)}.Sparkline(4, 4*time.Second)), "▁▄▄▇")
}

func TestTheMapHasNorthUpAndKeepsAFarVisitAtItsEdge(t *testing.T) {
	home := &model.Point{0, 0}
	tracks := []model.Track{
		{Name: "van", Planar: true, From: home, Entries: []model.Entry{{Point: &model.Point{0, 7}}, {Point: &model.Point{7, 7}}}},
		{Planar: true, Entries: []model.Entry{{Point: &model.Point{900, -900}}}},
	}
	same(t, plain(Map(tracks, new(0), 4, 3)[:2]), "⡏⠉⠉⠉\n■  ×")
}

func TestTheGridHasALetterForEachShift(t *testing.T) {
	shift := func(title string, day, hour int) model.Entry {
		return model.Entry{ID: fmt.Sprint(day), Title: title, Start: time.Date(2027, 2, day, hour, 0, 0, 0, time.UTC)}
	}
	tracks := []model.Track{
		{Name: "Ada", Entries: []model.Entry{shift("Early", 5, 6), shift("Evening", 6, 18)}},
		{Entries: []model.Entry{shift("Early", 7, 6), shift("Evening", 7, 18)}},
	}
	same(t, plain(Grid(tracks, new(0), new(0), 30, 10)), "      5 Feb\n      F  s  s\nAda   E  V  ·\nOpen        2\nE Early  V Evening")
}

func TestPicturesFitWhateverTheyAreGiven(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(20, 200).Draw(t, "width"), rapid.IntRange(5, 60).Draw(t, "height")
		entry := rapid.Custom(func(t *rapid.T) model.Entry {
			return model.Entry{
				Title: rapid.StringN(0, 3, -1).Draw(t, "title"), Start: time.Unix(rapid.Int64Range(0, 5e7).Draw(t, "start"), 0),
				Point: &model.Point{rapid.Float64Range(-90, 90).Draw(t, "north"), rapid.Float64Range(-180, 180).Draw(t, "east")},
			}
		})
		var tracks []model.Track
		for _, name := range append(rapid.SliceOfN(rapid.StringN(1, 30, -1), 0, 5).Draw(t, "names"), "") {
			tracks = append(tracks, model.Track{Name: name, From: &model.Point{}, Entries: rapid.SliceOfN(entry, 0, 8).Draw(t, "entries")})
		}
		top := rapid.IntRange(0, 99).Draw(t, "top")
		for _, picture := range [][]string{Map(tracks, new(top), width, height), Grid(tracks, new(top), new(top), width, height)} {
			if len(picture) > height || slices.ContainsFunc(picture, func(line string) bool { return ansi.StringWidth(line) > width }) {
				t.Fatalf("more than %d by %d:\n%s", width, height, strings.Join(picture, "\n"))
			}
		}
	})
}

func TestOnlyWorkThatWasLeftIsTakenOver(t *testing.T) {
	for status, want := range map[protocol.Status]string{
		protocol.StatusScheduled: "claimed by w", // scored at first, and solved later
		protocol.StatusComputed:  "w takes over (attempt 2)",
		protocol.StatusActive:    "w takes over (attempt 2)",
	} {
		before := protocol.Metadata{SolverStatus: status, Attempt: 1}
		same(t, Turn(before, protocol.Metadata{SolverStatus: status, Attempt: 2, WorkerID: "w"}), want)
	}
}

func TestADatasetIsListedUnderTheWordThatItShows(t *testing.T) {
	for want, m := range map[string]protocol.Metadata{
		"queued":  {SolverStatus: protocol.StatusComputed},
		"solving": {SolverStatus: protocol.StatusComputed, WorkerID: "w"},
		"scored":  {SolverStatus: protocol.StatusComputed, Final: true},
	} {
		words := slices.DeleteFunc([]string{"queued", "solving", "scored", "failed"}, func(word string) bool { return !Is(m, word) })
		same(t, strings.Join(words, " "), want)
	}
}
