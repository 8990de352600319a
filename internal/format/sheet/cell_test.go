package sheet

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"satisfactory/internal/format"
	"satisfactory/model"
)

type everyKind struct {
	Text       string                    `json:"text"`
	Choice     string                    `json:"choice" enum:"WEEK,MONTH"`
	Bool       bool                      `json:"bool"`
	Integer    int64                     `json:"integer"`
	FTEPercent int64                     `json:"ftePercent"`
	Number     float64                   `json:"number"`
	Date       model.Date                `json:"date"`
	Time       model.DateTime            `json:"time"`
	Duration   model.Duration            `json:"duration"`
	Point      model.Point               `json:"point"`
	Amount     model.Amount              `json:"amount"`
	List       []string                  `json:"list"`
	Dates      []model.Date              `json:"dates"`
	Pairs      [][2]string               `json:"pairs"`
	Map        map[string]model.Duration `json:"map"`
}

var kinds = format.ShapeOf(reflect.TypeFor[everyKind]())

func TestCellsAsPeopleTypeThem(t *testing.T) {
	// A field that ends in ; is read from a file with semicolons. What starts with ! is part of an error.
	for _, c := range [][3]string{
		{"text", "007", `"007"`},
		{"text", "Zoe\u0308\u00a0Cole", `"Zoë Cole"`},
		{"text", `"Bob"`, `"\"Bob\""`},
		{"text", `" Bob"`, `" Bob"`},
		{"text", "#REF!", "!the formula here gives #REF!"},
		{"choice", "Week", `"WEEK"`},
		{"bool", "Yes", "true"}, {"bool", "TRUE", "true"}, {"bool", "x", "true"}, {"bool", "FALSCH", "false"}, {"bool", "0", "false"},
		{"bool", "maybe", "!expected yes or no"},
		{"integer", "007", "7"}, {"integer", "2.0", "2"}, {"integer;", "2,0", "2"}, {"integer", "\u22123", "-3"}, {"integer", "1E+3", "1000"},
		{"integer", "1,000", "1000"}, {"integer;", "1.000", "1000"}, {"integer", "1 000", "1000"}, {"integer", "1,000,000.00", "1000000"},
		{"integer", "1.000", "!write 1000"}, {"integer;", "1,000", "!write 1000"},
		{"integer", "2.5", "!expected a whole number"}, {"integer", "1 2", "!expected a whole number"}, {"integer", "0x10", "!expected a whole number"},
		{"integer", "80%", "!expected a whole number"}, {"ftePercent", "80 %", "80"},
		{"number;", "37,5", "37.5"}, {"number;", "1.234,5", "1234.5"}, {"number", "1.234", "1.234"}, {"number;", "1,234", "1.234"},
		{"number;", "1.234", "!Write 1234 if it does, and otherwise 1.2340"}, {"number", "NaN", "!expected a number"},
		{"date", "2027-05-14", `"2027-05-14"`}, {"date", "2027/5/4", `"2027-05-04"`}, {"date", "2027-05-14 00:00:00", `"2027-05-14"`},
		{"date", "14.05.2027", `"2027-05-14"`}, {"date", "5/14/27", `"2027-05-14"`}, {"date", "4-May-27", `"2027-05-04"`},
		{"date", "Tuesday, May 4, 2027", `"2027-05-04"`}, {"date", "46521", `"2027-05-14"`},
		{"date", "27-05-14", "!Write the year in full"}, {"date", "2027-02-30", "!not in the calendar"}, {"date", "2027", "!expected a date"},
		{"date", "2027-05-14 06:00", "!no time of day"},
		{"time", "2027-05-14 6:00", `"2027-05-14T06:00:00"`}, {"time", "2027-05-14T06:00+02:00", `"2027-05-14T06:00:00+02:00"`},
		{"time", "5/14/2027 12:30 AM", `"2027-05-14T00:30:00"`}, {"time", "5/14/2027 2:00:05 pm", `"2027-05-14T14:00:05"`},
		{"time", "14.05.2027 24:00", `"2027-05-15T00:00:00"`}, {"time", "14/05/2027 06.30 +0100", `"2027-05-14T06:30:00+01:00"`},
		{"time;", "46521,25", `"2027-05-14T06:00:00"`},
		{"time", "06:00", "!has no date"}, {"time", "2027-05-14", "!has no time of day"}, {"time", "2027-05-14 25:00", "!expected a date and time"},
		{"duration", "pt20m", `"PT20M"`}, {"duration", "20m", `"PT1200S"`}, {"duration", "0:20", `"PT20M"`}, {"duration", "46:00:00", `"PT46H"`},
		{"duration", "7h30", `"PT27000S"`}, {"duration;", "7,5 hours", `"PT27000S"`}, {"duration", "1 h 5 min", `"PT3900S"`}, {"duration", "0", `"PT0S"`},
		{"duration", "20", "!has no unit"}, {"duration", "-5m", "!expected a duration"}, {"duration", "P1M", "!expected a duration"},
		{"point", "48.85, 2.35", "[48.85,2.35]"}, {"point", "(-33.9,151.2)", "[-33.9,151.2]"}, {"point;", "48,850; 2,35", "[48.85,2.35]"},
		{"point;", "48,85, 2,35", "[48.85,2.35]"}, {"point;", "48.850, 2.350", "[48.85,2.35]"},
		{"point;", "48,85", "!expected two numbers"}, {"point", "48.85", "!expected two numbers"},
		{"amount", "25", "[25]"}, {"amount", "25, 3", "[25,3]"}, {"amount", "25,3", "[25,3]"}, {"amount;", "1.200; 3", "[1200,3]"},
		{"amount", "1,200", "!one number or several"}, {"amount;", "25,3", "!expected a whole number"},
		{"list", "a, b;c\nd,", `["a","b","c","d"]`}, {"list", `"Cole, Amy"; 5" pipe, "say ""hi"""`, `["Cole, Amy","5\" pipe","say \"hi\""]`},
		{"list", `"a, b`, "!not closed"},
		{"dates", "14/05/2027, 2027-05-15", `["2027-05-14","2027-05-15"]`},
		{"pairs", `Late>Early; "a>b" > c`, `[["Late","Early"],["a>b","c"]]`}, {"pairs", "Late, Early", "!Late>Early"},
		{"map", "Night=46h, Late = 12:00", `{"Night":"PT165600S","Late":"PT12H"}`}, {"map;", "Night=0,5h, Late=1h", `{"Night":"PT1800S","Late":"PT3600S"}`},
		{"map", "Night", "!Night=3"},
	} {
		field, semicolons := strings.CutSuffix(c[0], ";")
		reader := cellReader{dialect: dialect{decimalComma: semicolons, epoch: epoch1900}}
		got, err := reader.read(c[1], kinds.Field(field))
		if message, fails := strings.CutPrefix(c[2], "!"); fails && (err == nil || !strings.Contains(err.Error(), message)) || !fails && got != c[2] {
			t.Errorf("%s %q gives %s, %v; want %s", c[0], c[1], got, err, c[2])
		}
	}
}

func FuzzCell(f *testing.F) {
	for _, seed := range []string{"1,234.5", "14/05/27 6:00 PM", "7h30", "PT1H", "48,85; 2,35", `a>"b""c", d>e`, "Night=0:20", "4 May 2027"} {
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, cell string, decimalComma bool) {
		if back, err := cellText(trim(protect(cell))); utf8.ValidString(cell) && (err != nil || back != cell) {
			t.Errorf("%q comes back as %q, %v", cell, back, err)
		}
		for _, field := range kinds.Fields {
			reader := cellReader{dialect: dialect{decimalComma: decimalComma, epoch: epoch1900}}
			if value, err := reader.read(cell, field); err == nil && !json.Valid([]byte(value)) {
				t.Errorf("as a %s, %q gives %s, which is not JSON", field.Name, cell, value)
			}
		}
	})
}
