// Package toy is a tiny model for tests of everything but solving: share jobs among bins so that their loads are even.
// Its search sleeps instead of working, and can be told to go wrong.
package toy

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// The faults that an input can ask for.
const (
	PanicInCompile = "PANIC_IN_COMPILE"
	PanicInSearch  = "PANIC_IN_SEARCH"
	PanicInOutput  = "PANIC_IN_OUTPUT"
	// Misreport makes the search claim a better score than its plan has, once it has given one honest plan.
	Misreport = "MISREPORT"
	// StuckInSetUp makes the search never get to a first plan.
	StuckInSetUp = "STUCK_IN_SET_UP"
)

// The constraints, by index.
const (
	unplaced = iota
	imbalance
	disruption
)

// Model is the toy model. With n jobs, its search places one in each step of 5 ms, so it improves n times.
var Model = &model.Model{
	ModelInfo: protocol.ModelInfo{Name: "toy", Version: "v1", Entity: "loads", Description: "Shares jobs among bins."},
	Constraints: []protocol.Constraint{
		{Key: "unplaced", Name: "Unplaced job", Description: "A job.", Level: protocol.Medium, DefaultWeight: 1},
		{Key: "imbalance", Name: "Uneven load", Description: "A bin's load, squared.", Level: protocol.Soft, DefaultWeight: 1},
		{Key: "disruption", Name: "Moved job", Description: "A job that left its bin.", Level: protocol.Soft, ReplanWeight: 10},
	},
	KPIs:         []protocol.FigureInfo{{Key: "placed", Name: "Jobs placed"}},
	InputMetrics: []protocol.FigureInfo{{Key: "jobs", Name: "Jobs"}},
	IssueTypes: []protocol.IssueType{
		{Code: "NoSuchBin", Severity: protocol.SeverityError, Description: "A job is in a bin that does not exist, or there is no bin."},
		{Code: "EmptyJob", Severity: protocol.SeverityWarning, Description: "A job has no size."},
	},
	Demos:    []model.Demo{{DemoInfo: protocol.DemoInfo{ID: "TOY", Description: "Five jobs."}, Input: func() model.Input { return New(5) }}},
	NewInput: func() model.Input { return &Input{} },
}

// Catalog holds only the toy model.
var Catalog = model.Catalog{Model}

// Input is a toy problem.
type Input struct {
	Bins  int64  `json:"bins" required:"true"`
	Jobs  []Job  `json:"jobs" required:"true"`
	Fault string `json:"fault,omitzero" enum:"PANIC_IN_COMPILE,PANIC_IN_SEARCH,PANIC_IN_OUTPUT,MISREPORT,STUCK_IN_SET_UP"`
	// Endless keeps the search going once every job is placed.
	Endless bool `json:"endless,omitzero"`
}

// Job is a thing to place.
type Job struct {
	ID   string `json:"id" required:"true" key:"true"`
	Size int64  `json:"size,omitzero"`
	Bin  int64  `json:"bin,omitzero" doc:"From 1."`
}

// New makes a problem of two bins and some unplaced jobs, j1 of size 1 and so on.
func New(jobs int) *Input {
	in := &Input{Bins: 2}
	for i := range int64(jobs) {
		in.Jobs = append(in.Jobs, Job{ID: fmt.Sprint("j", i+1), Size: i + 1})
	}
	return in
}

// Endless makes a problem whose solve lasts until it is stopped, or for an hour.
func Endless(jobs int) *Input {
	in := New(jobs)
	in.Endless = true
	return in
}

// With sets the fault.
func (in *Input) With(fault string) *Input {
	in.Fault = fault
	return in
}

// Request writes the problem as {modelInput}, with at most one config.
func (in *Input) Request(config ...protocol.Config) []byte {
	var request protocol.Request
	if len(config) > 0 {
		request.Config = config[0]
	}
	request.ModelInput, _ = json.Marshal(in)
	data, _ := json.Marshal(request)
	return data
}

// Patience is an hour, so that no test ends by it.
func (in *Input) Patience() time.Duration { return time.Hour }

// Compile checks that each job's bin exists.
func (in *Input) Compile(weights model.Weights, issues *model.Issues) model.Problem {
	in.panicIf(PanicInCompile)
	if in.Bins < 1 || in.Bins > 1000 {
		issues.Errorf("NoSuchBin", "bins", "expected 1 to 1000 bins")
	}
	for i, job := range in.Jobs {
		if job.Bin < 0 || job.Bin > in.Bins {
			issues.Errorf("NoSuchBin", fmt.Sprintf("jobs[%d].bin", i), "job %s is in bin %d, which does not exist", job.ID, job.Bin)
		}
		if job.Size == 0 {
			issues.Warnf("EmptyJob", fmt.Sprintf("jobs[%d].size", i), "job %s has no size", job.ID)
		}
	}
	if issues.HasErrors() {
		return nil
	}
	return problem{in, weights}
}

func (in *Input) panicIf(fault string) {
	if in.Fault == fault {
		panic(fmt.Sprintf("told to, with jobs %v", in.Jobs))
	}
}

type problem struct {
	*Input
	weights model.Weights
}

func (p problem) Metrics() protocol.Figures {
	return protocol.Figures{"jobs": model.Count(len(p.Jobs))}
}

func (p problem) Given() model.Plan {
	plan := make(model.Plan, p.Bins)
	for i, job := range p.Jobs {
		if job.Bin > 0 {
			plan[job.Bin-1] = append(plan[job.Bin-1], int32(i))
		}
	}
	return plan
}

// bins gives each job's bin, from 1.
func (p problem) bins(plan model.Plan) []int64 {
	bins := make([]int64, len(p.Jobs))
	for bin, jobs := range plan {
		for _, job := range jobs {
			bins[job] = int64(bin) + 1
		}
	}
	return bins
}

func (p problem) Score(plan model.Plan, tally *model.Tally) {
	loads := make([]int64, p.Bins+1)
	for i, bin := range p.bins(plan) {
		job := p.Jobs[i]
		if loads[bin] += job.Size; bin == 0 {
			tally.Add(unplaced, 1, func() model.Reason { return model.Because([]string{job.ID}, "%s is in no bin", job.ID) })
		}
		if job.Bin != 0 && job.Bin != bin {
			tally.Add(disruption, 1, func() model.Reason { return model.Because([]string{job.ID}, "%s left bin %d", job.ID, job.Bin) })
		}
	}
	for bin, load := range loads[1:] {
		tally.Add(imbalance, load*load, func() model.Reason { return model.Because(nil, "bin %d holds %d", bin+1, load) })
	}
}

func (p problem) KPIs(plan model.Plan) protocol.Figures {
	return protocol.Figures{"placed": model.Count(len(slices.Concat(plan...)))}
}

func (p problem) Output(plan model.Plan) model.Input {
	p.panicIf(PanicInOutput)
	out := *p.Input
	out.Jobs = slices.Clone(out.Jobs)
	for i, bin := range p.bins(plan) {
		out.Jobs[i].Bin = bin
	}
	return &out
}

func (p problem) Names() (rows, items []string) {
	for bin := range p.Bins {
		rows = append(rows, fmt.Sprint("bin ", bin+1))
	}
	for _, job := range p.Jobs {
		items = append(items, job.ID)
	}
	return rows, items
}
