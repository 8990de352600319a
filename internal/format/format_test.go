package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// errands is an input with a field of every kind.
type errands struct {
	People  []person          `json:"people" required:"true" limit:"3"`
	Errands []errand          `json:"errands,omitzero"`
	Mode    string            `json:"mode,omitzero" enum:"WALK,RIDE" default:"WALK"`
	Roads   []model.MatrixRow `json:"roads,omitzero"`
	_       struct{}          `ignore:"score"`
}

type person struct {
	Name string                    `json:"name" required:"true" key:"true"`
	Away []model.Date              `json:"away,omitzero"`
	Rest map[string]model.Duration `json:"rest,omitzero"`
	Bars [][2]string               `json:"bars,omitzero"`
}

type errand struct {
	ID         string         `json:"id" required:"true" key:"true"`
	MaxEndTime model.DateTime `json:"maxEndTime,omitzero"`
	Place      *model.Point   `json:"place,omitzero"`
	Load       model.Amount   `json:"load,omitzero"`
	Priority   *int64         `json:"priority,omitzero" default:"1"`
	Pinned     bool           `json:"pinned,omitzero"`
	Person     *model.Ref     `json:"person,omitzero" excludes:"persons"`
	Persons    []model.Ref    `json:"persons,omitzero" excludes:"person"`
	DoneAt     string         `json:"doneAt,omitzero" readOnly:"true"`
}

func (e *errands) knows(name model.Ref) bool {
	return slices.ContainsFunc(e.People, func(p person) bool { return p.Name == string(name) })
}

func (e *errands) Compile(_ model.Weights, issues *model.Issues) model.Problem {
	for i, errand := range e.Errands {
		if errand.Person != nil && !e.knows(*errand.Person) {
			issues.Errorf("Unknown", fmt.Sprintf("errands[%d].person", i), "nobody is named %q", *errand.Person)
		}
	}
	return nil
}

func (e *errands) Patience() time.Duration { return time.Second }

func (e *errands) Reconcile(before model.Input) {
	for i, errand := range e.Errands {
		if errand.Person != nil && !e.knows(*errand.Person) && before.(*errands).knows(*errand.Person) {
			e.Errands[i].Person = nil
		}
	}
}

var errandsModel = &model.Model{
	ModelInfo:   protocol.ModelInfo{Name: "errands"},
	Constraints: []protocol.Constraint{{Key: "lateness", DefaultWeight: 1}},
	NewInput:    func() model.Input { return new(errands) },
}

type other struct {
	errands
	Things []string `json:"things" required:"true"`
}

var catalog = model.Catalog{{ModelInfo: protocol.ModelInfo{Name: "other"}, NewInput: func() model.Input { return new(other) }}, errandsModel}

const clean = `{"people":[{"name":"Ada","away":["2027-02-03"],"rest":{"Night":"PT46H"},"bars":[["Late","Early"]]},{"name":"Bo/b"}],` +
	`"errands":[{"id":"a","maxEndTime":"2027-02-01T06:00:00","place":[48.85,2.35],"load":2,"priority":0,"person":"Ada"},` +
	`{"id":"b","load":[1,2],"pinned":true}],"roads":[[0,1.5],[null,0]]}`

func written(t *testing.T, input model.Input) string {
	t.Helper()
	text, err := Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// faultsOf writes each fault as "line path: message".
func faultsOf(t *testing.T, err error) []string {
	t.Helper()
	refusal, ok := errors.AsType[*protocol.Error](err)
	if !ok || refusal.Code != protocol.CodeValidation {
		t.Fatalf("expected a refusal, got %v", err)
	}
	var faults []string
	for _, issue := range refusal.Details {
		faults = append(faults, fmt.Sprintf("%d %s", issue.Line, issue))
	}
	return faults
}

func TestAFileAsPeopleWriteItReadsLikeTheCleanOne(t *testing.T) {
	for name, text := range map[string]string{
		"clean":             clean,
		"a byte-order mark": "\ufeff" + clean + "\r\n",
		"a request":         `{"config": {"run": {"seed": 0}}, "modelInput": ` + clean + `}`,
		"a result":          `{"metadata": {"id": "ds_1"}, "modelOutput": ` + clean + `, "kpis": {}, "config": {}}`,
		"absent fields":     strings.Replace(clean, `"pinned":true`, `"pinned":true,"person":null,"place":[ ],"maxEndTime":"","persons":[]`, 1),
		"dropped fields":    strings.Replace(clean, `"pinned":true}]`, `"pinned":true,"doneAt":"noon"}],"score":{"a":[1]}`, 1),
		"other spellings": strings.NewReplacer(`"PT46H"`, `165600.000000000`, `T06:00:00`, ` 06:00`, `"load":2`, `"load":[2.0]`,
			`"person":"Ada"`, `"person":{"name":"Ada","skills":[]}`, `"name":"Bo/b"`, `"n\u0061me":"Bo\/b"`).Replace(clean),
	} {
		document, err := ReadFile(catalog, "", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		request, _ := document.Request()
		again, err := ReadRequest(errandsModel, request)
		if got := written(t, document.Input); got != clean || err != nil || written(t, again.Input) != clean {
			t.Errorf("%s reads as %s (%v)", name, got, err)
		}
	}
}

func TestEveryFaultIsListedWithItsLineAndPath(t *testing.T) {
	_, err := ReadFile(catalog, "", []byte(`{"modelInput": {
  "people": [{"name": "Ada", "away": ["2027-02-30"]},
             {"rest": {"Night": "46h"}}],
  "errands": [{"id": "a", "maxEndTme": "2027-02-01T06:00:00",
               "person": "Adam"},
              {"id": 7, "place": [1, 2, 3], "priority": 1.5, "priority": 2, "person": "an echo"},
              null],
  "mode": "FLY"},
 "config": {"run": {"termination": {"spentLimit": "PT0S", "moveCountLimit": 0}},
            "model": {"overrides": {"lateness": 2}}}}`))
	want := []string{
		`2 people[0].away[0]: expected a date such as "2027-02-03", not "2027-02-30"`,
		`3 people[1].name: this field is required`,
		`3 people[1].rest.Night: expected a duration such as "PT20M", "PT7.5H" or "P2D", not "46h"`,
		`4 errands[0].maxEndTme: there is no such field. Did you mean "maxEndTime"?`,
		`5 errands[0].person: nobody is named "Adam"`,
		`6 errands[1].id: expected text in quotes, not 7`,
		`6 errands[1].place: expected two numbers, such as [48.85, 2.35], not [1, 2, 3]`,
		`6 errands[1].priority: expected a whole number of at most 64 bits, not 1.5`,
		`6 errands[1].priority: the field is given twice`,
		`7 errands[2]: an item of a list cannot be empty`,
		`8 mode: expected WALK or RIDE, not "FLY"`,
		`9 config.run.termination.spentLimit: expected a duration longer than zero, such as "PT30S", not "PT0S"`,
		`9 config.run.termination.moveCountLimit: expected a number above 0, not 0`,
		`10 config.model.overrides.lateness: errands has no such weight. Did you mean "latenessWeight"?`,
	}
	if got := faultsOf(t, err); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWhatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "1 there is nothing here",
		"{\"people\": [\n{\"name\": \"A\"},\n]}": "this is not valid JSON",
		"{\"people\": [\n{\"name\": \"A":         "2 people[0].name: the JSON ends too soon",
		"\xff\xfe{\x00}\x00":                     "1 this is not UTF-8",
		"{\"people\":[{\"name\":\"Zo\xeb\"}]}":   "1 people[0].name: this is not UTF-8",
		clean + "\n" + clean:                     "2 more text follows",
		`[1]`:                                    "things (other) or people (errands)",
		`{"peple": []}`:                          "things (other) or people (errands)",
		`{"people": [{"name": "\u0000"}]}`:       "no NUL",
		`{"people": [{"name":"a"},{"name":"b"},{"name":"c"},{"name":"d"}]}`:                  "people: the limit is 3 items",
		`{"people": [], "score": ` + strings.Repeat("[", 64) + strings.Repeat("]", 64) + `}`: "nested at most 64 deep",
		`{"people": [], "errands": [` + strings.Repeat("{},", 5000) + `{}]}`:                 "reading stopped after 1000 faults",
	} {
		_, err := ReadFile(catalog, "", []byte(text))
		if got := strings.Join(faultsOf(t, err), "\n"); !strings.Contains(got, want) {
			t.Errorf("%.60q gives %.200s, want %s", text, got, want)
		}
	}
}

func patched(patch string) (model.Input, error) {
	input, _ := ReadInput(errandsModel, []byte(clean))
	change, err := ReadChange(errandsModel, []byte(patch))
	if err != nil {
		return nil, err
	}
	result, err := Patch(errandsModel, input, change.Patch)
	if after, _ := Marshal(input); string(after) != clean {
		panic("the patch changed its input")
	}
	return result, err
}

// patchOf writes operations given as "op path value".
func patchOf(operations ...string) string {
	var patch []protocol.PatchOperation
	for _, operation := range operations {
		parts := append(strings.SplitN(operation, " ", 3), "")
		patch = append(patch, protocol.PatchOperation{Op: parts[0], Path: parts[1], Value: json.RawMessage(parts[2])})
	}
	text, _ := json.Marshal(patch)
	return string(text)
}

func TestPatches(t *testing.T) {
	for patch, change := range map[string][]string{
		patchOf(`add /people/[name=Ada]/away/- "2027-02-04"`):  {`"2027-02-03"`, `"2027-02-03","2027-02-04"`},
		patchOf(`add /people/[name=Bo/b]/away/- "2027-02-04"`): {`"Bo/b"`, `"Bo/b","away":["2027-02-04"]`},
		patchOf(`add /people/[name=Bo~1b]/rest/Late 60`):       {`"Bo/b"`, `"Bo/b","rest":{"Late":"PT1M"}`},
		patchOf(`add /people/0/away/0 "2027-02-01"`):           {`"2027-02-03"`, `"2027-02-01","2027-02-03"`},
		patchOf(`replace /errands/[pinned=true]/load/1 5`):     {`[1,2]`, `[1,5]`},
		patchOf(`remove /errands/[id=a]/priority`):             {`"priority":0,`, ``},
		patchOf(`replace /mode "RIDE"`):                        {`"roads"`, `"mode":"RIDE","roads"`},
		patchOf(`add /errands/[id=a]/persons/- "Bo/b"`):        {`"person":"Ada"`, `"persons":["Bo/b"]`},
		patchOf(`remove /people/[name=Ada]`): {
			`{"name":"Ada","away":["2027-02-03"],"rest":{"Night":"PT46H"},"bars":[["Late","Early"]]},`, ``, `,"person":"Ada"`, ``,
		},
		patchOf(`remove /errands/[id=b]`, `add /errands/- {"id":"c"}`, `replace /errands/[id=c]/id "d"`,
			`add /errands/[id=d]/load 1`, `add /errands/1/pinned true`): {`"b","load":[1,2]`, `"d","load":1`},
	} {
		result, err := patched(patch)
		if err != nil {
			t.Errorf("%s: %v", patch, err)
		} else if got := written(t, result); got != strings.NewReplacer(change...).Replace(clean) {
			t.Errorf("%s gives %s", patch, got)
		}
	}
}

func TestAPatchThatFailsNamesItsOperation(t *testing.T) {
	for operation, want := range map[string]string{
		`remove /people/[name=Adda]`:            `nothing in people has the name "Adda". Did you mean "Ada"?`,
		`remove /errands/[id=b]`:                `nothing in errands has the id "b"`,
		`remove /people/2`:                      `nothing matches "2" in a list of 2`,
		`remove /people/0/name`:                 `a value is required there`,
		`add /people/0/away/- "soon"`:           `expected a date`,
		`add /errands/- {"idd":"c"}`:            `id: this field is required; idd: there is no such field`,
		`add /errands/[id=a]/place/- 1`:         `the list always has 2 items`,
		`replace /errands/[id=a]/maxEndTme "x"`: `Did you mean "maxEndTime"?`,
		`replace people []`:                     `a path starts with a slash`,
		`add /mode`:                             `a value is required`,
		`move /mode "RIDE"`:                     `expected add, remove or replace`,
	} {
		_, err := patched(patchOf(`remove /errands/[id=b]`, operation))
		if got := faultsOf(t, err)[0]; !strings.Contains(got, "patch[1]") || !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", operation, got, want)
		}
	}
}

func TestAPatchCannotChangeAnItemsKey(t *testing.T) {
	for _, operation := range []string{
		`replace /people/[name=Ada]/name "Eve"`, `add /people/[name=Ada]/name "Eve"`, `replace /people/[name=Ada] {"name":"Eve"}`,
		`replace /people/0/name "Eve"`, `replace /people/0 {"name":"Bo/b"}`, `replace /errands/[pinned=true]/id "c"`,
	} {
		_, err := patched(patchOf(operation))
		if got := faultsOf(t, err)[0]; !strings.Contains(got, "Remove the item and add a new one") {
			t.Errorf("%s gives %s", operation, got)
		}
	}
	for _, patch := range []string{
		patchOf(`replace /people/[name=Ada] {"name":"Ada"}`, `replace /people/0/name "Ada"`),
		patchOf(`remove /people/0`, `add /people/0 {"name":"Eve"}`),
	} {
		if _, err := patched(patch); err != nil {
			t.Errorf("%s: %v", patch, err)
		}
	}
}

func TestAPatchCanMendARepeatedKey(t *testing.T) {
	twins := &errands{People: []person{{Name: "Ada"}, {Name: "Ada"}}}
	for path, want := range map[string]string{
		"/people/1/name":          `{"people":[{"name":"Ada"},{"name":"Eve"}]}`,
		"/people/[name=Ada]/name": `{"people":[{"name":"Eve"},{"name":"Ada"}]}`,
	} {
		result, err := Patch(errandsModel, twins, []protocol.PatchOperation{
			{Op: "replace", Path: path, Value: json.RawMessage(`"Eve"`)}, {Op: "remove", Path: "/people/[name=Ada]/away"},
		})
		if err != nil || written(t, result) != want {
			t.Errorf("%s gives %+v, %v", path, result, err)
		}
	}
}

// survivesWriting checks that an input that was accepted can be written and read again.
func survivesWriting(t *testing.T, input model.Input) {
	t.Helper()
	text := written(t, input)
	again, err := ReadInput(errandsModel, []byte(text))
	if err != nil {
		t.Fatalf("%s is not read again: %v", text, err)
	}
	if copied, _ := Patch(errandsModel, input, nil); !sameInput(copied, again) {
		t.Fatalf("an empty patch makes %s of %s", written(t, copied), text)
	}
}

// sameInput takes NaN, which is a missing road, to be equal to itself.
func sameInput(a, b model.Input) bool {
	x, y := *a.(*errands), *b.(*errands)
	sameRoads := fmt.Sprint(x.Roads) == fmt.Sprint(y.Roads)
	x.Roads, y.Roads = nil, nil
	return sameRoads && reflect.DeepEqual(x, y)
}

func TestAPatchStartsFromWhatTheReaderWouldKeepOfAnOutput(t *testing.T) {
	input, _ := ReadInput(errandsModel, []byte(clean))
	survivesWriting(t, input)
	open := &input.(*errands).Errands[1]
	open.Person, open.Persons, open.DoneAt = new(model.Ref), []model.Ref{}, "noon"
	survivesWriting(t, input)
	survivesWriting(t, &errands{})
}

func TestARepeatedTimeIsReadAlikeAndARepeatedFaultIsListedEachTime(t *testing.T) {
	input, err := ReadInput(errandsModel, []byte(`{"people":[{"name":"A","away":["2027-02-03","2027-02-04","2027-02-03"]}]}`))
	if err != nil || fmt.Sprint(input.(*errands).People[0].Away) != "[2027-02-03 2027-02-04 2027-02-03]" {
		t.Errorf("read as %s (%v)", written(t, input), err)
	}
	_, err = ReadInput(errandsModel, []byte(`{"people":[{"name":"A","away":["2027-02-03","soon","soon"]}],"errands":[{"id":"a","maxEndTime":"2027-02-03"}]}`))
	if faults := faultsOf(t, err); len(faults) != 3 {
		t.Errorf("expected two of soon, and a date that is no time: %q", faults)
	}
}

func TestAnAnswerHoldsItsOutputWhateverItsName(t *testing.T) {
	for _, output := range []json.RawMessage{nil, json.RawMessage(clean)} {
		result := protocol.Result{Metadata: protocol.Metadata{Name: `"modelOutput":0`}, ModelOutput: output, KPIs: protocol.Figures{"late": "1.5"}}
		want, _ := json.Marshal(result)
		if got, err := Answer(result); err != nil || string(got) != string(want)+"\n" {
			t.Errorf("got %s (%v)\nwant %s", got, err, want)
		}
		if got, err := ReadAnswer(want); err != nil || !reflect.DeepEqual(got, result) {
			t.Errorf("%s reads as %+v (%v)", want, got, err)
		}
		if _, err := ReadAnswer(want[:len(want)/2]); err == nil {
			t.Errorf("half of %s is read", want)
		}
	}
}

func TestAConfigOrAChangeThatIsNoObjectIsAFault(t *testing.T) {
	for _, value := range []string{`5`, `"fast"`, `true`} {
		_, request := ReadFile(catalog, "", []byte(`{"config":`+value+`,"modelInput":`+clean+`}`))
		_, change := ReadChange(errandsModel, []byte(value))
		for _, err := range []error{request, change} {
			if faults := faultsOf(t, err); len(faults) != 1 || !strings.HasSuffix(faults[0], "not "+value) {
				t.Errorf("%s: got %q", value, faults)
			}
		}
	}
}

func FuzzReadChange(f *testing.F) {
	f.Add(`[{"op":"remove","path":"/people/0"}]`)
	f.Add(`{"patch":[{"op":"add","path":"/roads","value":[[0]]}],"config":{"run":{"seed":1},"model":{"overrides":{"a":1}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ReadChange(errandsModel, []byte(text)); err != nil && len(faultsOf(t, err)) == 0 {
			t.Fatal("refused with no fault")
		}
	})
}

func FuzzReadFile(f *testing.F) {
	f.Add(clean)
	f.Add(`{"config":{"run":{"tags":["a"],"termination":{"spentLimit":"PT1S"}}},"modelInput":` + clean + `}`)
	f.Add(`{"people":[{"nam":1}],"errands":[{"id":"a","person":"x"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		document, err := ReadFile(catalog, "errands", []byte(text))
		if err != nil {
			if len(faultsOf(t, err)) == 0 {
				t.Fatal("refused with no fault")
			}
			return
		}
		if !json.Valid([]byte(strings.TrimPrefix(text, "\ufeff"))) {
			t.Fatal("accepted what is not JSON")
		}
		document.Compile()
		survivesWriting(t, document.Input)
	})
}

func FuzzPatch(f *testing.F) {
	f.Add("add", "/people/[name=Ada]/away/-", `"2027-02-04"`)
	f.Add("remove", "/errands/[id=a]/load/0", `0`)
	f.Add("replace", "/roads/1/0", `3`)
	f.Add("replace", "/people/0/rest/Night", `3`)
	f.Add("add", "/errands/[id=a]", `{"id":"c"}`)
	f.Fuzz(func(t *testing.T, op, path, value string) {
		input, _ := ReadInput(errandsModel, []byte(clean))
		operation := protocol.PatchOperation{Op: op, Path: path, Value: json.RawMessage(value)}
		for _, patch := range [][]protocol.PatchOperation{{operation}, {operation, operation}} {
			if result, err := Patch(errandsModel, input, patch); err == nil {
				survivesWriting(t, result)
			} else if len(faultsOf(t, err)) != 1 {
				t.Fatalf("refused as %v", err)
			}
		}
	})
}
