// Command bench measures sat against its targets and its peers. docs/benchmarks.md has the method and the figures.
//
//	go run ./bench -list
//	go run ./bench -problems DIR timefold
//	go run ./bench -problems DIR -instances DIR 'routing/*'
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"

	"satisfactory/bench/every"
	"satisfactory/bench/harness"
	"satisfactory/bench/queue"
	"satisfactory/bench/roster"
	"satisfactory/bench/routing"
	"satisfactory/bench/server"
	"satisfactory/bench/timefold"
	"satisfactory/bench/webhooks"
)

func suites() []harness.Suite {
	return []harness.Suite{
		timefold.Suite(),
		server.Suite(),
		routing.Suite(),
		queue.Suite(),
		roster.Suite(),
		webhooks.Suite(),
		every.Suite(),
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	var bench harness.Bench
	flag.StringVar(&bench.Problems, "problems", "", "the folder of problems as requests, NAME.json")
	flag.StringVar(&bench.Instances, "instances", "", "the folder that holds the public instances in their own formats, at any depth")
	flag.StringVar(&bench.Sat, "sat", "", "the sat binary to measure; by default it is built")
	flag.StringVar(&bench.Scorer, "scorer", "", "a reference scorer, run as SCORER PLAN --input REQUEST on every plan")
	flag.IntVar(&bench.Seeds, "seeds", 3, "how many seeds to take the mean of")
	list := flag.Bool("list", false, "list the rows")
	flag.Parse()

	patterns := flag.Args()
	if len(patterns) == 0 && !*list {
		if bench.Problems == "" {
			return fmt.Errorf("name the rows to run (-list shows them), or give -problems DIR for the comparison with Timefold")
		}
		patterns = []string{"timefold"}
	}
	// A folder among the arguments is the folder of problems.
	if info, err := os.Stat(flag.Arg(0)); err == nil && info.IsDir() && len(patterns) == 1 && bench.Problems == "" {
		bench.Problems, patterns = patterns[0], []string{"timefold"}
	}

	var chosen []harness.Row
	for _, suite := range suites() {
		for _, row := range suite.Rows {
			row.Name = suite.Name + "/" + row.Name
			if *list {
				fmt.Printf("%-24s %s\n", row.Name, row.About)
			} else if slices.ContainsFunc(patterns, func(p string) bool { ok, _ := path.Match(p, row.Name); return ok || p == suite.Name }) {
				chosen = append(chosen, row)
			}
		}
	}
	if *list {
		return nil
	}
	if len(chosen) == 0 {
		return fmt.Errorf("no row matches %s; -list shows them", strings.Join(patterns, " "))
	}
	return bench.Run(ctx, chosen)
}
