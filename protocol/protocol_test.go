package protocol

import (
	"math"
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]int64{
		"PT37.5H": 135000, "P2D": 172800, "P1W": 604800, "P1DT1H1M1S": 90061, "PT0S": 0, "pt20m": 1200, "PT1.5S": 2,
		"PT9223372036854775807S": math.MaxInt64,
	} {
		if got, err := ParseDuration(text, time.Second); err != nil || got != want {
			t.Errorf("%s is %d s (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "P", "PT", "P1DT", "20m", "P1M", "P1Y", "-PT1S", "PT1H1H", "PT9223372036854775808S"} {
		if got, err := ParseDuration(text, time.Second); err == nil {
			t.Errorf("%q was read as %d s", text, got)
		}
	}
}

func FuzzDurationSurvivesWriting(f *testing.F) {
	for _, seed := range []string{"PT0.6S", "P2DT3H", "PT0.000000001S", "PT59.999999999S"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var first, second Duration
		if first.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := second.UnmarshalText([]byte(first.String())); err != nil || first != second {
			t.Fatalf("%q became %s, and then %s (%v)", text, first, second, err)
		}
	})
}

func TestScoresCompareLevelByLevelAndSurviveWriting(t *testing.T) {
	rising := []Score{{-1, 0, 9}, {0, -200, 9}, {0, -100, math.MinInt64}, {0, -100, -3603}, {0, 0, 5}}
	for i, score := range rising {
		if i > 0 && (!score.Better(rising[i-1]) || rising[i-1].Better(score)) || score.Better(score) {
			t.Errorf("%s is out of order", score)
		}
		var read Score
		if err := read.UnmarshalText([]byte(score.String())); err != nil || read != score {
			t.Errorf("%s was read as %s (%v)", score, read, err)
		}
	}
	if got := rising[3].String(); got != "0hard/-100medium/-3603soft" {
		t.Errorf("written as %s", got)
	}
}

func TestEachSettingComesFromTheFirstThatHasIt(t *testing.T) {
	request := Config{Run: RunConfig{Termination: Termination{MoveCountLimit: 5}}, Model: ModelConfig{Overrides: map[string]int64{"a": 0}}}
	parent := Config{
		Run:   RunConfig{Seed: new(int64(7)), Termination: Termination{SpentLimit: 1}},
		Model: ModelConfig{Overrides: map[string]int64{"a": 3, "b": 4}},
	}
	got := request.Over(parent)
	if *got.Run.Seed != 7 || got.Run.Termination != request.Run.Termination || got.Model.Overrides["a"] != 0 || got.Model.Overrides["b"] != 4 {
		t.Errorf("resolved as %+v", got)
	}
	if parent.Model.Overrides["a"] != 3 {
		t.Error("the parent's settings were changed")
	}
}
