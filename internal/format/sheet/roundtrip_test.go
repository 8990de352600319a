package sheet

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"satisfactory/internal/format"
	"satisfactory/internal/models"
	"satisfactory/model"
	"satisfactory/protocol"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}

// festival is the input of a model that does not exist. It has the shapes that the real ones lack.
type festival struct {
	Name   string `json:"name,omitzero"`
	Stages []struct {
		Number  int64 `json:"number" required:"true" key:"true"`
		Address *struct {
			Town string      `json:"town,omitzero"`
			At   model.Point `json:"at" required:"true"`
		} `json:"address,omitzero"`
		Days []struct {
			Date model.Date `json:"date" required:"true"`
			Acts []struct {
				Stage string `json:"stage" required:"true"`
			} `json:"acts,omitempty"`
		} `json:"days,omitempty"`
	} `json:"stages" required:"true"`
	Acts []struct {
		ID     string                `json:"id" required:"true" key:"true"`
		Fee    float64               `json:"fee,omitzero"`
		Tour   []model.Point         `json:"tour,omitempty"`
		Groups [][]string            `json:"groups,omitempty"`
		Slots  []model.DateTime      `json:"slots,omitempty"`
		Needs  map[string][]int64    `json:"needs,omitempty"`
		Riders map[string]festivalOf `json:"riders,omitempty"`
	} `json:"acts" required:"true"`
	Closed []model.Date `json:"closed,omitempty"`
}

type festivalOf struct {
	Count int64 `json:"count" required:"true"`
}

func (*festival) Compile(model.Weights, *model.Issues) model.Problem { return nil }
func (*festival) Patience() time.Duration                            { return 0 }

var catalog = append(models.Builtin(), &model.Model{
	ModelInfo: protocol.ModelInfo{Name: "festival"}, NewInput: func() model.Input { return &festival{} },
})

// awkward are the pieces that names are made of.
var awkward = []string{
	"Ada", "Zoë", "Zoe\u0308", "007", "1e5", "=1+1", "+", "-", "@", "'", `"`, `\`, " ", "\u00a0", "\t", "\n", "\r\n", "\r", ",", ";", ">", "=",
	"<b>", "&amp;", "_x0041_", "_x005F_", "#N/A", "TRUE", "2027-02-01", "\x01", "\u0085", "\ufeff", "\uffff", "護", "😀", "name", "value", "Total",
}

func name(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkward), 1, 4).Draw(t, "name"), "")
}

func number(t *rapid.T) float64 {
	return rapid.OneOf(rapid.Float64Range(-1e30, 1e30), rapid.Map(rapid.IntRange(-2e5, 2e5), func(n int) float64 { return float64(n) / 1000 })).Draw(t, "number")
}

func moment(t *rapid.T) time.Time {
	return time.Unix(rapid.OneOf(rapid.Int64Range(1.7e9, 1.9e9), rapid.Int64Range(-6e10, 2.5e11)).Draw(t, "time"), 0).UTC()
}

// fill gives v a random value that JSON could give it. Keys are unique and a matrix is square, as validation demands.
func fill(t *rapid.T, v reflect.Value, shape *format.Shape, rules *format.Field) {
	v = format.Settle(v)
	switch shape.Kind {
	case format.Object:
		fillObject(t, v, shape)
	case format.List, format.Amount, format.Point:
		if shape.Len == 0 {
			n := rapid.IntRange(1, 3).Draw(t, "length")
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(t, v.Index(i), shape.Elem, &format.Field{})
			if key := shape.Elem.Key(); key != nil && key.Shape.Kind == format.Integer {
				v.Index(i).Field(key.Index).SetInt(int64(7 * i))
			} else if key != nil {
				v.Index(i).Field(key.Index).SetString(name(t) + strings.Repeat(".", i))
			}
		}
	case format.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range rapid.IntRange(1, 3).Draw(t, "entries") {
			value := reflect.New(v.Type().Elem()).Elem()
			fill(t, value, shape.Elem, &format.Field{})
			v.SetMapIndex(reflect.ValueOf(name(t)), value)
		}
	case format.String, format.Ref:
		if v.SetString(name(t)); len(rules.Enum) > 0 {
			v.SetString(rapid.SampledFrom(rules.Enum).Draw(t, "choice"))
		}
	case format.Bool:
		v.SetBool(rapid.Bool().Draw(t, "bool"))
	case format.Integer:
		v.SetInt(rapid.Int64().Draw(t, "integer"))
	case format.Duration:
		v.SetInt(rapid.Int64Min(0).Draw(t, "seconds"))
	case format.Number:
		v.SetFloat(number(t))
	case format.Date:
		v.Set(reflect.ValueOf(model.DateOf(int(moment(t).Unix() / secondsPerDay))))
	case format.DateTime:
		at := model.WallTime(moment(t))
		if rapid.Bool().Draw(t, "offset") {
			at = model.OffsetTime(moment(t).In(time.FixedZone("", 1800*rapid.IntRange(-20, 20).Draw(t, "zone"))))
		}
		v.Set(reflect.ValueOf(at))
	}
}

func fillObject(t *rapid.T, v reflect.Value, shape *format.Shape) {
	for _, field := range shape.Fields {
		value := v.Field(field.Index)
		if field.Required || !isListOf(field.Shape, format.MatrixRow) && rapid.Bool().Draw(t, field.Name) {
			fill(t, value, field.Shape, field)
		}
		if isListOf(field.Shape, format.MatrixRow) {
			size := v.FieldByName("Locations").Len()
			for range size {
				row := rapid.SliceOfN(rapid.OneOf(rapid.Custom(number), rapid.Just(math.NaN())), size, size).Draw(t, "row")
				value.Set(reflect.Append(value, reflect.ValueOf(model.MatrixRow(row))))
			}
		}
		if value.Kind() == reflect.Pointer && field.Shape.Kind == format.Object && !value.IsNil() && value.Elem().IsZero() {
			value.SetZero() // an empty object means what none does
		}
	}
}

func randomConfig(t *rapid.T, m *model.Model) (config protocol.Config) {
	if rapid.Bool().Draw(t, "run") {
		config.Run = protocol.RunConfig{Name: name(t), Tags: []string{name(t), name(t)}, Seed: new(rapid.Int64().Draw(t, "seed"))}
		config.Run.Termination.SpentLimit = protocol.Duration(rapid.Int64Range(1, 1e15).Draw(t, "limit"))
	}
	for _, c := range m.Constraints {
		if rapid.Bool().Draw(t, c.Key) {
			config = config.Over(protocol.Config{Model: protocol.ModelConfig{Overrides: map[string]int64{c.Override(): rapid.Int64Min(0).Draw(t, "weight")}}})
		}
	}
	return config
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func throughWorkbook(sheets []Sheet) (*format.Document, error) {
	var file bytes.Buffer
	if err := WriteWorkbook(&file, sheets); err != nil {
		return nil, err
	}
	return ReadWorkbook(catalog, file.Bytes(), Options{})
}

func throughCSV(sheets []Sheet) (*format.Document, error) {
	folder := fstest.MapFS{}
	for _, s := range sheets {
		var file bytes.Buffer
		if err := WriteCSV(&file, s); err != nil {
			return nil, err
		}
		folder[s.Name+".csv"] = &fstest.MapFile{Data: file.Bytes()}
	}
	return ReadFolder(catalog, folder, Options{})
}

func TestAnyInputComesBackUnchanged(t *testing.T) {
	for _, m := range catalog {
		t.Run(m.Name, rapid.MakeCheck(func(t *rapid.T) {
			input, config := m.NewInput(), randomConfig(t, m)
			fill(t, reflect.ValueOf(input), format.InputShape(m), nil)
			// JSON drops the fields that are only results, and so must the sheets.
			want := must(format.Marshal(must(format.ReadInput(m, must(format.Marshal(input))))))
			for kind, through := range map[string]func([]Sheet) (*format.Document, error){"a workbook": throughWorkbook, "CSV": throughCSV} {
				d, err := through(Sheets(m, input, config))
				if err != nil {
					t.Fatalf("through %s: %v\n%s", kind, err, want)
				}
				if got := must(format.Marshal(d.Input)); d.Model != m || !bytes.Equal(got, want) {
					t.Fatalf("through %s:\n got %s\nwant %s", kind, got, want)
				}
				if got, want := must(json.Marshal(d.Config)), must(json.Marshal(config)); !bytes.Equal(got, want) {
					t.Fatalf("through %s:\n got %s\nwant %s", kind, got, want)
				}
			}
		}))
	}
}
