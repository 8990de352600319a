package engine

import (
	"sync"
	"time"

	"satisfactory/model"
)

// record keeps the best so far of all of a solve's searches. It copies a plan only to report it and at the end.
type record struct {
	mu       sync.Mutex
	report   func(Best)
	interval time.Duration
	stall    stall
	// start is the plan that the solve began with. No result is worse.
	start Best
	// score is the best seen. leader has its plan, and is nil while that is still start.
	score      model.Score
	leader     model.Search
	begun      bool // a first plan is built
	unreported bool
	reportedAt time.Duration
	final      *Best
}

func (r *record) open(job Job, start Best) {
	r.report, r.interval, r.stall = job.Report, job.Interval, newStall(job.Run.Termination)
	r.start, r.score = start, start.Score
}

// offer notes a search's best after a step, reports it when that is due, and says whether improvement has stalled.
func (r *record) offer(search model.Search, now time.Duration) (stalled bool) {
	score := search.Best()
	r.mu.Lock()
	defer r.mu.Unlock()
	if score.Better(r.score) {
		r.score, r.leader, r.unreported = score, search, true
	}
	if due := !r.begun || r.unreported && r.leader == search && now-r.reportedAt >= r.interval; due && r.report != nil {
		r.report(r.bestOf(search))
		r.unreported, r.reportedAt = false, now
	}
	r.begun = true
	return r.stall.observe(r.score, now)
}

// close takes the result of a search that has ended.
func (r *record) close(search model.Search) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.final == nil || search.Best().Better(r.final.Score) {
		best := r.bestOf(search)
		r.final = &best
	}
}

// orStart is the result of a solve that was stopped in set-up.
func (r *record) orStart() *Best {
	if r.final == nil && r.start.Score.Hard == 0 && !r.start.Plan.Empty() {
		return &r.start
	}
	return r.final
}

// bestOf keeps the starting plan on a tie too: nobody wants a plan reshuffled for no gain.
func (r *record) bestOf(search model.Search) Best {
	if score := search.Best(); score.Better(r.start.Score) {
		return Best{Plan: search.Plan(), Score: score}
	}
	return Best{Plan: r.start.Plan.Clone(), Score: r.start.Score}
}
