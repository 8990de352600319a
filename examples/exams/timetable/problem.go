package timetable

import (
	"fmt"
	"slices"

	"satisfactory/model"
	"satisfactory/protocol"
)

// problem is a compiled Input. A plan's rows are its sittings, and its items are its exams.
type problem struct {
	*Input
	weights         model.Weights
	sittings, exams []string
	shared          [][]int64 // how many students take both of two exams
	given           model.Plan
}

// Compile checks the input and counts the students that exams share.
func (in *Input) Compile(weights model.Weights, issues *model.Issues) model.Problem {
	p := &problem{Input: in, weights: weights, given: make(model.Plan, len(in.Sittings))}
	unique := func(ids []string, list, id string) []string {
		if slices.Contains(ids, id) {
			issues.Errorf("DuplicateId", fmt.Sprintf("%s[%d].id", list, len(ids)), "%q is used twice", id)
		}
		return append(ids, id)
	}
	for _, sitting := range in.Sittings {
		p.sittings = unique(p.sittings, "sittings", sitting.ID)
	}
	takes, worst := map[string][]int{}, model.Bound{}
	for e, exam := range in.Exams {
		p.exams, p.shared = unique(p.exams, "exams", exam.ID), append(p.shared, make([]int64, len(in.Exams)))
		if at := slices.Index(p.sittings, string(exam.Sitting)); at >= 0 {
			p.given[at] = append(p.given[at], int32(e))
		} else if exam.Sitting != "" {
			issues.Errorf("UnknownSitting", fmt.Sprintf("exams[%d].sitting", e), "there is no sitting %q", exam.Sitting)
		}
		for _, student := range exam.Students {
			for _, other := range takes[student] {
				p.shared[e][other]++
				p.shared[other][e]++
			}
			takes[student] = append(takes[student], e)
		}
		worst.Add(2, slices.Max(weights), int64(len(exam.Students)+1), int64(len(in.Exams)))
	}
	if _, fits := worst.Value(); !fits {
		issues.Errorf("Overflow", "", "the weights are too large")
	}
	return p
}

// Score is the plain scorer, and so the source of every explanation.
func (p *problem) Score(plan model.Plan, tally *model.Tally) {
	at, taken := p.sittingOf(plan), make([]int64, len(plan))
	for e, id := range p.exams {
		if at[e] < 0 {
			tally.Add(unplaced, 1, func() model.Reason { return model.Because([]string{id}, "%s has no sitting", id) })
			continue
		}
		taken[at[e]] += int64(len(p.Exams[e].Students))
		for o, other := range p.exams[:e] {
			why := func() model.Reason {
				return model.Because([]string{other, id}, "%d students take %s and %s on %s", p.shared[e][o], other, id, p.Sittings[at[e]].Date)
			}
			if at[o] == at[e] {
				tally.Add(clash, p.shared[e][o], why)
			} else if at[o] >= 0 && p.Sittings[at[o]].Date == p.Sittings[at[e]].Date {
				tally.Add(sameDay, p.shared[e][o], why)
			}
		}
	}
	for s, sitting := range p.Sittings {
		tally.Add(seats, max(0, taken[s]-int64(sitting.Seats)), func() model.Reason {
			return model.Because([]string{sitting.ID}, "%s has %d seats for %d students", sitting.ID, sitting.Seats, taken[s])
		})
	}
}

// sittingOf gives each exam's sitting, or -1.
func (p *problem) sittingOf(plan model.Plan) []int {
	at := slices.Repeat([]int{-1}, len(p.exams))
	for s, exams := range plan {
		for _, e := range exams {
			at[e] = s
		}
	}
	return at
}

func (p *problem) Output(plan model.Plan) model.Input {
	out := &Input{Sittings: p.Sittings, Exams: slices.Clone(p.Exams)}
	for e, s := range p.sittingOf(plan) {
		if out.Exams[e].Sitting = ""; s >= 0 {
			out.Exams[e].Sitting = model.Ref(p.sittings[s])
		}
	}
	return out
}

func (p *problem) Given() model.Plan             { return p.given.Clone() }
func (p *problem) Names() (rows, items []string) { return p.sittings, p.exams }
func (p *problem) Metrics() protocol.Figures {
	return protocol.Figures{"exams": model.Count(len(p.exams))}
}

func (p *problem) KPIs(plan model.Plan) protocol.Figures {
	return protocol.Figures{"placedExams": model.Count(len(slices.Concat(plan...)))}
}
