// Package timetable is an example of a model of your own: it puts exams into sittings.
package timetable

import (
	"fmt"
	"math/rand/v2"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Input is the JSON that users send. The schema, the reader, patches and spreadsheets follow from its tags.
type Input struct {
	Sittings []Sitting `json:"sittings" required:"true" limit:"1000"`
	Exams    []Exam    `json:"exams" required:"true" limit:"2000"`
}

// Sitting is a time at which exams can be held.
type Sitting struct {
	ID    string     `json:"id" required:"true" key:"true"`
	Date  model.Date `json:"date" required:"true"`
	Seats int32      `json:"seats" required:"true" exclusiveMinimum:"0"`
}

// Exam is taken by all of its students at once.
type Exam struct {
	ID       string    `json:"id" required:"true" key:"true"`
	Students []string  `json:"students" required:"true"`
	Sitting  model.Ref `json:"sitting" doc:"Where the exam is now. The solver fills it in."`
}

// The constraints, by their index in Model.Constraints.
const (
	clash = iota
	seats
	unplaced
	sameDay
)

// Model is what a program hands to sat.
var Model = &model.Model{
	ModelInfo: protocol.ModelInfo{Name: "exam-timetabling", Version: "v1", Entity: "timetables", Description: "Puts exams into sittings."},
	Constraints: []protocol.Constraint{
		clash:    {Key: "clash", Name: "Two exams at once", Description: "1 per student.", Level: protocol.Hard, DefaultWeight: 1},
		seats:    {Key: "seats", Name: "Too few seats", Description: "1 per seat.", Level: protocol.Hard, DefaultWeight: 1},
		unplaced: {Key: "unplaced", Name: "No sitting", Description: "1 per exam.", Level: protocol.Medium, DefaultWeight: 1},
		sameDay:  {Key: "sameDay", Name: "Two exams in a day", Description: "1 per student.", Level: protocol.Soft, DefaultWeight: 1},
	},
	KPIs:         []protocol.FigureInfo{{Key: "placedExams", Name: "Exams placed"}},
	InputMetrics: []protocol.FigureInfo{{Key: "exams", Name: "Exams"}},
	Demos:        []model.Demo{{DemoInfo: protocol.DemoInfo{ID: "FINALS", Description: "40 exams, 300 students, 7 days."}, Input: demo}},
	NewInput:     func() model.Input { return new(Input) },
}

// Patience is how long to solve when no limit is given.
func (in *Input) Patience() time.Duration {
	return time.Duration(10+len(in.Exams)) * 20 * time.Millisecond
}

func demo() model.Input {
	in, random := &Input{Exams: make([]Exam, 40)}, rand.New(rand.NewPCG(1, 1))
	monday := int(time.Date(2027, 6, 7, 0, 0, 0, 0, time.UTC).Unix() / 86400)
	for i := range 14 {
		date := model.DateOf(monday + i/2)
		in.Sittings = append(in.Sittings, Sitting{ID: date.String() + []string{"-am", "-pm"}[i%2], Date: date, Seats: 120})
	}
	for student := range 300 {
		for _, paper := range random.Perm(10)[:4] {
			i := (student%8*5 + paper) % len(in.Exams)
			in.Exams[i] = Exam{ID: fmt.Sprint("paper-", i+1), Students: append(in.Exams[i].Students, fmt.Sprint("s", student))}
		}
	}
	return in
}
