package routing

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/protocol"
)

// public is an instance with its best known cost, and the gaps in percent that PyVRP 0.14.0 was recorded to reach.
type public struct {
	name                   string
	best                   float64
	second, ten, oneMinute float64
}

var (
	uchoa = []public{
		{"X-n101-k25", 27591, 1.34, 0, 0}, {"X-n200-k36", 58578, 2.65, 2.01, 0.28},
		{"X-n303-k21", 21736, 2.92, 1.09, 0.97}, {"X-n401-k29", 66154, 2.64, 0.74, 0.40},
		{"X-n502-k39", 69226, 1.22, 0.23, 0.18}, {"X-n613-k62", 59535, 4.68, 2.14, 1.25},
		{"X-n801-k40", 73311, 3.56, 1.62, 1.12}, {"X-n1001-k43", 72355, 5.81, 3.15, 1.33},
	}
	gehring = []public{
		{"C1_10_4", 39434.1, 7.17, 3.04, 0.97}, {"C2_10_2", 16462.6, 24.26, 4.71, 0.09},
		{"R1_10_1", 53026.1, 10.73, 6.09, 2.43}, {"R2_10_5", 34132.8, 8.30, 2.24, 0.38},
		{"RC1_10_3", 42121.9, 7.41, 4.79, 1.93}, {"RC2_10_7", 24391.4, 10.71, 2.48, 1.08},
	}
	leuven   = public{name: "Leuven1", best: 192848, oneMinute: 2.36}
	antwerp  = public{name: "Antwerp2", best: 291350, oneMinute: 5.70}
	flanders = public{name: "Flanders2", best: 4373244}
)

func (p public) peerGap(limit time.Duration) float64 {
	return map[time.Duration]float64{time.Second: p.second, 10 * time.Second: p.ten, time.Minute: p.oneMinute}[limit]
}

// converted is a public instance as a request.
type converted struct {
	file string
	best float64 // in the units of the soft score
}

func (p public) convert(b *harness.Bench) (converted, error) {
	path, err := b.Instance(p.name + ".vrp")
	if err != nil {
		return converted{}, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return converted{}, err
	}
	input, scale, err := readVRPLIB(string(text))
	if err != nil {
		return converted{}, fmt.Errorf("%s: %w", path, err)
	}
	file, err := write(b, p.name, input)
	return converted{file, p.best * float64(scale)}, err
}

// gap refuses a plan that leaves a visit out, since its cost would flatter it.
func (c converted) gap(score protocol.Score) (float64, error) {
	if score.Hard != 0 || score.Medium != 0 {
		return 0, fmt.Errorf("%s is not solved in full: %s", c.file, score)
	}
	return above(float64(-score.Soft), c.best), nil
}

func (p public) meanGap(ctx context.Context, b *harness.Bench, limit time.Duration, flags ...string) (float64, error) {
	c, err := p.convert(b)
	if err != nil {
		return 0, err
	}
	score, err := b.MeanScore(ctx, c.file, limit, flags...)
	if err != nil {
		return 0, err
	}
	return c.gap(score)
}

// solve gives the gap of one run.
func (p public) solve(ctx context.Context, b *harness.Bench, limit time.Duration) (harness.Solved, float64, error) {
	c, err := p.convert(b)
	if err != nil {
		return harness.Solved{}, 0, err
	}
	solved, err := b.Solve(ctx, c.file, "--time", limit.String())
	if err != nil {
		return solved, 0, err
	}
	gap, err := c.gap(solved.Score)
	return solved, gap, err
}

func gapRow(name string, set []public, limit time.Duration, divisor float64) harness.Row {
	run := func(ctx context.Context, b *harness.Bench) error {
		harness.Header("Instance", "PyVRP, recorded", "sat", "Target")
		var theirs, ours float64
		for _, p := range set {
			gap, err := p.meanGap(ctx, b, limit)
			if err != nil {
				return err
			}
			harness.Line(p.name, percent(p.peerGap(limit)), percent(gap), "")
			theirs, ours = theirs+p.peerGap(limit)/float64(len(set)), ours+gap/float64(len(set))
		}
		harness.Line("Mean", percent(theirs), percent(ours), percent(theirs/divisor)+": "+harness.Verdict(ours <= theirs/divisor))
		return nil
	}
	return harness.Row{Name: name, About: fmt.Sprintf("%d instances for %s: 1/%v of PyVRP's gap", len(set), limit, divisor), Run: run}
}

func megabytes(bytes int64) string { return fmt.Sprintf("%d MB", bytes/1e6) }

func large(ctx context.Context, b *harness.Bench) error {
	harness.Header("Instance", "PyVRP, recorded", "sat", "Gap", "Memory")
	for i, p := range []public{leuven, antwerp} {
		peerBytes := []int64{313e6, 1538e6}[i]
		solved, gap, err := p.solve(ctx, b, time.Minute)
		if err != nil {
			return err
		}
		harness.Line(p.name, percent(p.oneMinute)+", "+megabytes(peerBytes), percent(gap)+", "+megabytes(solved.PeakBytes),
			harness.Verdict(gap <= p.oneMinute/4), harness.Verdict(solved.PeakBytes <= peerBytes/2))
	}
	return nil
}

func huge(ctx context.Context, b *harness.Bench) error {
	harness.Header("Limit", "Whole command", "Gap", "Memory", "Target")
	for _, limit := range []time.Duration{2 * time.Second, time.Minute} {
		solved, gap, err := flanders.solve(ctx, b, limit)
		if err != nil {
			return err
		}
		met := solved.Wall <= 3*time.Second
		if limit == time.Minute {
			met = gap < 5 && solved.PeakBytes < 1<<30
		}
		harness.Line(limit.String(), solved.Wall.Round(time.Millisecond).String(), percent(gap), megabytes(solved.PeakBytes), harness.Verdict(met))
	}
	return nil
}

func threads(ctx context.Context, b *harness.Bench) error {
	const limit, longer = 2500 * time.Millisecond, 4 * time.Second
	harness.Header("Instance", "One thread, "+longer.String(), "Two threads, "+limit.String(), "Target")
	set := slices.Concat(uchoa[5:], gehring, []public{leuven, antwerp, flanders})
	var meanOne, meanTwo float64
	for _, p := range set {
		one, err := p.meanGap(ctx, b, longer)
		if err != nil {
			return err
		}
		two, err := p.meanGap(ctx, b, limit, "--threads", "2")
		if err != nil {
			return err
		}
		harness.Line(p.name, percent(one), percent(two), "")
		meanOne, meanTwo = meanOne+one/float64(len(set)), meanTwo+two/float64(len(set))
	}
	harness.Line("Mean", percent(meanOne), percent(meanTwo), harness.Verdict(meanTwo <= meanOne))
	return nil
}
