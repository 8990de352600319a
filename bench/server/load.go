package server

import (
	"bytes"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"satisfactory/bench/harness"
	"satisfactory/protocol"
)

const (
	clients = 32
	roster  = "employee-scheduling"
)

// request makes a roster of that many shifts, about 145 bytes each.
func request(shifts int) []byte {
	text := bytes.NewBufferString(`{"modelInput": {"employees": [{"name": "Ada", "skills": ["Nurse"]}, {"name": "Ben", "skills": ["Nurse"]}], "shifts": [`)
	for i := range shifts {
		fmt.Fprintf(text, `{"id": "shift-%d", "start": "2027-02-%02[2]dT06:00:00", "end": "2027-02-%02[2]dT14:00:00", "location": "Ward %d", "requiredSkill": "Nurse", "type": "Early"},`, i, 1+i%28, i/28)
	}
	text.Truncate(text.Len() - 1)
	text.WriteString("]}}")
	return text.Bytes()
}

// perSecond calls do from all clients for five seconds, after a second of warming up.
func perSecond(ctx context.Context, do func(n int64) error) (rate int, err error) {
	for _, length := range []time.Duration{time.Second, 5 * time.Second} {
		var count atomic.Int64
		var all errgroup.Group
		began := time.Now()
		for range clients {
			all.Go(func() (err error) {
				for err == nil && ctx.Err() == nil && time.Since(began) < length {
					err = do(count.Add(1))
				}
				return err
			})
		}
		if err := all.Wait(); err != nil {
			return 0, err
		}
		rate = int(float64(count.Load()) / time.Since(began).Seconds())
	}
	return rate, ctx.Err()
}

func rates(ctx context.Context, s *setting) error {
	var some [500]atomic.Pointer[protocol.Metadata]
	small := request(14)
	submits, err := perSecond(ctx, func(n int64) error {
		metadata, err := s.client.Model(roster).Submit(ctx, small, protocol.Submission{})
		some[n%int64(len(some))].Store(&metadata)
		return err
	})
	if err != nil {
		return err
	}
	harness.Line("submits of 2 kB a second, each with an idempotency key", fmt.Sprint(submits), "500", harness.Verdict(submits >= 500))
	reads, err := perSecond(ctx, func(n int64) error {
		_, err := s.client.Dataset(*some[1+n%int64(min(submits, len(some)-1))].Load()).Metadata(ctx)
		return err
	})
	harness.Line("metadata reads a second", fmt.Sprint(reads), "5000", harness.Verdict(reads >= 5000))
	return err
}

func upload(ctx context.Context, s *setting) error {
	large := request(330_000)
	submit := func() error {
		_, err := s.client.Model(roster).Submit(ctx, large, protocol.Submission{})
		return err
	}
	began := time.Now()
	if err := submit(); err != nil {
		return err
	}
	timeLine(fmt.Sprintf("a request of %d MB is accepted", len(large)/1e6), time.Since(began), 2*time.Second)

	var all errgroup.Group
	began = time.Now()
	for range 8 {
		all.Go(submit)
	}
	if err := all.Wait(); err != nil {
		return err
	}
	peak, err := s.peakMiB()
	harness.Line("eight at once", fmt.Sprintf("%.1fs, in %d MiB", time.Since(began).Seconds(), peak), "", "")
	return err
}
