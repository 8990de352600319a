package roster

import (
	"strings"
	"testing"

	"satisfactory/internal/models/roster"
	"satisfactory/model"
)

const twoNurses = `# a comment
SECTION_HORIZON
2
SECTION_SHIFTS
E,480,
L,600,E
SECTION_STAFF
A,E=2|L=1,1200,600,5,1,1,1
B,E=2|L=0,1200,0,5,1,1,1
SECTION_DAYS_OFF
B,1
SECTION_SHIFT_ON_REQUESTS
B,0,E,3
SECTION_SHIFT_OFF_REQUESTS
A,0,L,2
SECTION_COVER
0,E,1,100,1
0,L,0,100,7
1,E,2,50,1
`

func TestAnInstanceKeepsItsRulesAndItsObjective(t *testing.T) {
	input, err := readCurtois(strings.ReplaceAll(twoNurses, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	instance, issues := roster.Model().Compile(input, curtoisWeights)
	if instance == nil {
		t.Fatal(issues)
	}
	// A works L and then E, which is forbidden. Cover costs 100 + 7 + 50, and the requests 3 + 2.
	if got, want := instance.Score(model.Plan{{1, 2}, {}}), (model.Score{Hard: -1, Soft: -162}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	// A is 10 hours short, and B works 8 hours of a day off.
	if got, want := instance.Score(model.Plan{{}, {0, 2}}), (model.Score{Hard: -480, Medium: -10, Soft: -50}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFaultGivesItsLine(t *testing.T) {
	for _, broken := range []string{"B,one", "C,1"} {
		if _, err := readCurtois(strings.Replace(twoNurses, "B,1\n", broken+"\n", 1)); err == nil || !strings.HasPrefix(err.Error(), "line 11:") {
			t.Errorf("%s: %v", broken, err)
		}
	}
}
