package routing

import (
	"testing"

	"satisfactory/internal/models/routing"
	"satisfactory/model"
)

const withWindows = `NAME : tiny
DIMENSION : 3
VEHICLES : 1
CAPACITY : 	5
SERVICE_TIME : 10
NODE_COORD_SECTION
1 0 0
2 1 1
3 1 0
DEMAND_SECTION
1 0
2 2
3 4
TIME_WINDOW_SECTION
1 0 100
2 0 50
3 0 50
DEPOT_SECTION
1
-1
EOF
`

func TestAnInstanceWithWindowsIsScoredInTenths(t *testing.T) {
	input, scale, err := readVRPLIB(withWindows)
	if err != nil || scale != 10 {
		t.Fatal(scale, err)
	}
	instance, _ := routing.Model().Compile(input, nil)
	if got, want := instance.Score(model.Plan{{0, 1}}), (model.Score{Hard: -1, Soft: -(14 + 10 + 10)}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzReadVRPLIB(f *testing.F) {
	f.Add(withWindows)
	f.Fuzz(func(t *testing.T, text string) {
		if input, _, err := readVRPLIB(text); err == nil && len(input.Visits) == 0 {
			t.Error("an instance with no visits was read")
		}
	})
}
