package roster

import (
	"context"
	"fmt"
	"math"
	"os"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/protocol"
)

// public is one of Curtois and Qu's instances, with its best known cost.
type public struct {
	number int
	best   float64
}

var (
	twelve = []public{
		{1, 607}, {2, 828}, {3, 1001}, {4, 1716}, {6, 1950}, {8, 1300},
		{10, 4631}, {12, 4040}, {13, 1348}, {15, 3828}, {17, 5746}, {19, 3149},
	}
	long = []public{{20, 4769}, {21, 21133}, {24, 40439}}
)

// target is the most that each gap may be, and their mean, in percent. Every roster must also be legal.
type target struct{ each, mean float64 }

const unjudged = math.MaxFloat64

func gapRow(name, about string, instances []public, limit time.Duration, target target) harness.Row {
	return harness.Row{Name: name, About: about, Run: func(ctx context.Context, b *harness.Bench) error {
		harness.Header("Instance", "Best known", "sat, "+limit.String(), "Gap", "Target")
		mean, allMet := 0.0, true
		for _, instance := range instances {
			score, err := instance.solve(ctx, b, limit)
			if err != nil {
				return err
			}
			gap := 100 * (float64(-score.Soft)/instance.best - 1)
			met := legal(score) && gap <= target.each
			mean, allMet = mean+gap/float64(len(instances)), allMet && met
			harness.Line(fmt.Sprint(instance.number), fmt.Sprint(instance.best), score.String(), percent(gap), harness.Verdict(met))
		}
		harness.Line("mean", "", "", percent(mean), harness.Verdict(allMet && mean <= target.mean))
		return nil
	}}
}

func (p public) solve(ctx context.Context, b *harness.Bench, limit time.Duration) (protocol.Score, error) {
	name := fmt.Sprint("Instance", p.number)
	path, err := b.Instance(name + ".txt")
	if err != nil {
		return protocol.Score{}, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return protocol.Score{}, err
	}
	input, err := readCurtois(string(text))
	if err != nil {
		return protocol.Score{}, fmt.Errorf("%s: %w", path, err)
	}
	file, err := write(b, name, input, curtoisWeights)
	if err != nil {
		return protocol.Score{}, err
	}
	return b.MeanScore(ctx, file, limit)
}
