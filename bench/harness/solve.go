package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"satisfactory/protocol"
)

// Solved is the outcome of one sat solve.
type Solved struct {
	protocol.Result
	Score protocol.Score
	// Wall is the whole command's time, reading and writing included. PeakBytes is its largest resident size.
	Wall      time.Duration
	PeakBytes int64
	// Path is the plan's file, until the next solve.
	Path string
}

// Solve runs sat solve on one thread with seed 1, unless flags say otherwise. The reference scorer, if there is one,
// checks the plan, except under --weight, which it cannot know of.
func (b *Bench) Solve(ctx context.Context, file string, flags ...string) (Solved, error) {
	solved := Solved{Path: filepath.Join(b.Scratch, "plan.json")}
	command := exec.CommandContext(ctx, b.Sat, append([]string{"solve", file, "--threads", "1", "--seed", "1", "-o", solved.Path}, flags...)...)
	began := time.Now()
	printed, err := command.CombinedOutput()
	const brokeAHardRule = 3
	if err != nil && command.ProcessState.ExitCode() != brokeAHardRule {
		return solved, fmt.Errorf("%s: %w\n%.2000s", command, err, printed)
	}
	solved.Wall, solved.PeakBytes = time.Since(began), PeakBytes(command.ProcessState)
	plan, err := os.ReadFile(solved.Path)
	if err == nil {
		err = json.Unmarshal(plan, &solved.Result)
	}
	if err != nil || solved.Metadata.Score == nil {
		return solved, fmt.Errorf("%s gave no plan: %w", command, err)
	}
	solved.Score = *solved.Metadata.Score
	for _, flag := range flags {
		if flag == "--weight" {
			return solved, nil
		}
	}
	if b.Scorer != "" {
		if printed, err := exec.CommandContext(ctx, b.Scorer, solved.Path, "--input", file).CombinedOutput(); err != nil {
			return solved, fmt.Errorf("the reference scorer refuses the plan of %s: %w\n%.2000s", command, err, printed)
		}
	}
	return solved, nil
}

// MeanScore solves for a time with each seed, and gives the mean of each level. A minute or more gets one seed.
func (b *Bench) MeanScore(ctx context.Context, file string, limit time.Duration, flags ...string) (protocol.Score, error) {
	seeds := b.Seeds
	if limit >= time.Minute {
		seeds = 1
	}
	var sum protocol.Score
	for seed := range seeds {
		solved, err := b.Solve(ctx, file, append([]string{"--time", limit.String(), "--seed", strconv.Itoa(seed + 1)}, flags...)...)
		if err != nil {
			return sum, err
		}
		sum = sum.Add(solved.Score)
	}
	// Rounding down keeps one seed's open place from vanishing in the mean.
	mean := func(level int64) int64 { return int64(math.Floor(float64(level) / float64(seeds))) }
	return protocol.Score{Hard: mean(sum.Hard), Medium: mean(sum.Medium), Soft: mean(sum.Soft)}, nil
}
