// Package harness is what all benchmarks share: the sat binary, a scratch folder, timed solves and tables.
package harness

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Suite is the benchmarks of one part of the product.
type Suite struct {
	Name string
	Rows []Row
}

// Row is one benchmark, which prints its own table.
type Row struct {
	Name, About string
	Run         func(ctx context.Context, b *Bench) error
}

// Bench is the setting that rows run in.
type Bench struct {
	// Problems is a folder of requests, and Instances one of public instances in their own formats.
	Problems, Instances string
	// Sat is the binary to measure, and Scorer an optional reference scorer.
	Sat, Scorer string
	Seeds       int
	// Scratch is a folder that is removed at the end.
	Scratch string
}

// Run builds sat unless it was given, and runs the rows one after another.
func (b *Bench) Run(ctx context.Context, rows []Row) (err error) {
	if b.Scratch, err = os.MkdirTemp("", "sat-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.Scratch)
	if b.Sat == "" {
		b.Sat = filepath.Join(b.Scratch, "sat")
		if printed, err := exec.CommandContext(ctx, "go", "build", "-o", b.Sat, "satisfactory/cmd/sat").CombinedOutput(); err != nil {
			return fmt.Errorf("building sat: %w\n%s", err, printed)
		}
	}
	for _, row := range rows {
		fmt.Printf("\n## %s: %s\n\n", row.Name, row.About)
		if err := row.Run(ctx, b); err != nil {
			return fmt.Errorf("%s: %w", row.Name, err)
		}
	}
	return nil
}

// Problem is the path of the request NAME.json in the folder of problems.
func (b *Bench) Problem(name string) (string, error) {
	return find(b.Problems, "-problems", name+".json")
}

// Instance is the path of a file in the folder of public instances.
func (b *Bench) Instance(file string) (string, error) { return find(b.Instances, "-instances", file) }

func find(root, flag, file string) (found string, err error) {
	if root == "" {
		return "", fmt.Errorf("give the folder that holds %s with %s", file, flag)
	}
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == file {
			found = path
			return fs.SkipAll
		}
		return err
	})
	if found == "" {
		return "", errors.Join(err, fmt.Errorf("%s is not in %s: %w", file, root, fs.ErrNotExist))
	}
	return found, nil
}

// Write puts a file in the scratch folder and gives its path.
func (b *Bench) Write(name string, content []byte) (string, error) {
	path := filepath.Join(b.Scratch, name)
	return path, os.WriteFile(path, content, 0o600)
}

// Header starts a Markdown table.
func Header(cells ...string) {
	Line(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}

// Line prints one line of a table, at once, so that a long benchmark shows its progress.
func Line(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// Verdict is the cell that says whether a target is met.
func Verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

// Percentile is the value that p percent of values do not exceed.
func Percentile[N ~int64 | ~float64](values []N, p float64) N {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[min(len(sorted)-1, int(float64(len(sorted))*p/100))]
}
