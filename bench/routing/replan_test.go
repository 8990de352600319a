package routing

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"satisfactory/model"
)

func TestADayIsDisturbedInItsMorning(t *testing.T) {
	const day = `{"vehicles": [{"id": "van", "homeLocation": [48, 2], "departureTime": "2027-02-01T08:00:00", "visits": ["a", "b", "c"]},
		{"id": "car", "homeLocation": [48, 2], "departureTime": "2027-02-01T08:00:00", "visits": ["d", "e"]}],
	"visits": [{"id": "a", "location": [48, 2], "arrivalTime": "2027-02-01T10:30:00"},
		{"id": "b", "location": [48, 2], "arrivalTime": "2027-02-01T11:30:00"},
		{"id": "c", "location": [48, 2], "arrivalTime": "2027-02-01T12:30:00"},
		{"id": "d", "location": [48, 2], "arrivalTime": "2027-02-01T11:00:00"},
		{"id": "e", "location": [48, 2], "arrivalTime": "2027-02-01T11:30:00", "minStartTime": "2027-02-01T13:00:00"}]}`
	file := filepath.Join(t.TempDir(), "day.json")
	if err := os.WriteFile(file, []byte(day), 0o600); err != nil {
		t.Fatal(err)
	}
	in, err := read(file)
	if err != nil {
		t.Fatal(err)
	}
	if frozen, want := disturb(in), [][]model.Ref{{"a"}, {"d"}}; !reflect.DeepEqual(frozen, want) {
		t.Errorf("the frozen fronts are %v, want %v", frozen, want)
	}
	if arrived := in.Visits[0].ArrivalTime.Time().Format("15:04"); arrived != "11:30" || len(in.Visits) != 15 {
		t.Errorf("the late stop is reached at %s, and there are %d visits", arrived, len(in.Visits))
	}
}
