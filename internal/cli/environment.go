package cli

import (
	"log/slog"
	"os"
	"strings"
	"time"

	"satisfactory/internal/runner"
)

// fromEnv reads a variable, which gives the zero value when it is not set.
func fromEnv[T any](name string, parse func(string) (T, error)) (value T, err error) {
	if text := strings.TrimSpace(os.Getenv(name)); text != "" {
		if value, err = parse(text); err != nil {
			return value, invalidf("%s=%s: %v", name, text, err)
		}
	}
	return value, nil
}

// envDuration reads a length of time that, if it is set, is no shorter than least.
func envDuration(name string, least time.Duration) (time.Duration, error) {
	length, err := fromEnv(name, parseDuration)
	if length != 0 && time.Duration(length) < least {
		return 0, invalidf("%s=%s: the least is %s", name, os.Getenv(name), least)
	}
	return time.Duration(length), err
}

func leaseTTL() (time.Duration, error) { return envDuration("SAT_LEASE_TTL", 100*time.Millisecond) }

// workerOptions are the settings of a worker in this process.
func (s *sat) workerOptions() (options runner.Options, err error) {
	options = runner.Options{Catalog: s.catalog, Version: s.version}
	if options.Slots, err = fromEnv("SAT_SLOTS", parseCount[int]); err != nil {
		return options, err
	}
	if options.Heartbeat, err = envDuration("SAT_HEARTBEAT", 10*time.Millisecond); err != nil {
		return options, err
	}
	options.ReportInterval, err = envDuration("SAT_REPORT_INTERVAL", runner.MinReportInterval)
	return options, err
}

// logger writes to standard error: JSON with --json or SAT_LOG_FORMAT=json, and otherwise key=value.
func (s *sat) logger() (*slog.Logger, error) {
	level, err := fromEnv("SAT_LOG_LEVEL", func(text string) (level slog.Level, err error) {
		if level.UnmarshalText([]byte(text)) != nil {
			err = invalidf("expected debug, info, warn or error")
		}
		return level, err
	})
	options := &slog.HandlerOptions{Level: level}
	if s.json || strings.EqualFold(os.Getenv("SAT_LOG_FORMAT"), "json") {
		return slog.New(slog.NewJSONHandler(s.err.raw, options)), err
	}
	return slog.New(slog.NewTextHandler(s.err.raw, options)), err
}
