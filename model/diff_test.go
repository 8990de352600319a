package model_test

import (
	"testing"

	"satisfactory/internal/models/toy"
	"satisfactory/model"
)

func TestADiffGivesNoEarlierDisruptionBack(t *testing.T) {
	from := func(bin int64) *model.Instance {
		instance, _ := toy.Model.Compile(&toy.Input{Bins: 2, Jobs: []toy.Job{{ID: "a", Size: 1, Bin: bin}}}, map[string]int64{"disruptionWeight": 10})
		return instance
	}
	inFirst, inSecond := model.Plan{{0}, {}}, model.Plan{{}, {0}}
	if kept := model.Diff(from(1), inSecond, from(2), inSecond); kept.ScoreChange != (model.Score{}) || len(kept.Constraints) > 0 {
		t.Errorf("with nothing moved: %+v", kept)
	}
	if moved := model.Diff(from(1), inSecond, from(2), inFirst); moved.ScoreChange != (model.Score{Soft: -10}) {
		t.Errorf("with the job moved back: %+v", moved)
	}
}
