package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// settings holds the flags that solve, submit and replan share.
type settings struct {
	run     protocol.RunConfig
	weights []string
	noSolve bool
}

func (s *sat) addSettingsFlags(cmd *cobra.Command, f *settings, defaultThreads string) {
	s.addSearchFlags(cmd, f, defaultThreads)
	cmd.Flags().BoolVar(&f.noSolve, "no-solve", false, "only validate and score the plan that the input holds")
}

func (s *sat) addSearchFlags(cmd *cobra.Command, f *settings, defaultThreads string) {
	flags, limits := cmd.Flags(), &f.run.Termination
	flags.SortFlags = false
	flags.Func("time", "stop after this `DURATION`, such as 30s or 5m (default: by the problem's size)", into(&limits.SpentLimit, parseDuration))
	flags.Func("unimproved", "stop when the plan has not improved for this `DURATION`", into(&limits.UnimprovedSpentLimit, parseDuration))
	flags.Func("moves", "stop after trying `N` moves", into(&limits.MoveCountLimit, parseCount[int64]))
	flags.Func("threads", "search on `N` threads (default: "+defaultThreads+")", into(&f.run.MaxThreadCount, parseCount[int]))
	flags.Func("seed", "seed the search with `N`", into(&f.run.Seed, parseInteger[int64]))
	s.addWeightFlag(cmd, f)
}

func (s *sat) addWeightFlag(cmd *cobra.Command, f *settings) {
	cmd.Flags().StringArrayVar(&f.weights, "weight", nil, "weigh a constraint, as `KEY=N`; 0 turns it off (repeatable)")
	completeFlag(cmd, "weight", func() (keys []string) {
		for _, m := range s.catalog {
			for _, constraint := range m.Constraints {
				keys = append(keys, constraint.Key+"=")
			}
		}
		return keys
	})
}

// into makes a flag's setter from a parser.
func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*field, err = parse(strings.TrimSpace(text))
		return err
	}
}

// parseDuration reads a length of time as Go writes it, or in ISO 8601 as the API does.
func parseDuration(text string) (protocol.Duration, error) {
	length, err := time.ParseDuration(text)
	duration := protocol.Duration(length)
	if err != nil {
		err = duration.UnmarshalText([]byte(text))
	}
	if err != nil || duration <= 0 {
		return 0, errors.New("expected a length of time above 0 with its unit, such as 30s, 5m or PT1H")
	}
	return duration, nil
}

func parseInteger[N int | int64](text string) (*N, error) {
	n, err := model.ParseInteger(strings.ReplaceAll(text, "_", ""))
	return new(N(n)), err
}

func parseCount[N int | int64](text string) (N, error) {
	n, err := parseInteger[N](text)
	if err != nil || *n <= 0 {
		return 0, errors.New("expected a whole number from 1 up")
	}
	return *n, nil
}

// config gives the flags as a model's settings.
func (f *settings) config(m *model.Model) (protocol.Config, error) {
	config := protocol.Config{Run: f.run}
	var keys []string
	for _, constraint := range m.Constraints {
		keys = append(keys, constraint.Key)
	}
	for _, weight := range f.weights {
		key, text, _ := strings.Cut(weight, "=")
		value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || value < 0 {
			return config, invalidf("--weight %s: expected KEY=N, where N is a whole number from 0 up", weight)
		}
		key = strings.TrimSpace(key)
		i := slices.IndexFunc(m.Constraints, func(c protocol.Constraint) bool { return c.Key == key || c.Override() == key })
		if i < 0 {
			return config, invalidf("--weight %s: %s has no constraint %q.%s\nList them with: sat models %s", weight, m.Name, key, suggest(key, keys), m.Name)
		}
		if config.Model.Overrides == nil {
			config.Model.Overrides = map[string]int64{}
		}
		config.Model.Overrides[m.Constraints[i].Override()] = value
	}
	return config, format.Refusal(format.CheckConfig(m, config))
}

// suggest gives ` Did you mean "x"?`, or "".
func suggest(name string, known []string) string {
	return new(model.Issues).Suggest(name, slices.Values(known))
}
