package cli

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func (s *sat) workersCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "workers",
		Short:   "List the workers and what they hold",
		Example: "  sat workers",
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := s.client(cmd.Context())
			if err != nil {
				return err
			}
			workers, err := c.Workers(cmd.Context())
			if err != nil {
				return err
			}
			if len(workers) == 0 && !s.json {
				s.err.printf("No workers. Start one with: sat work")
				return nil
			}
			return present(s, append([]protocol.Worker{}, workers...), func(width int) string { return show.Workers(workers, width) })
		},
	}
}

func (s *sat) drainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "drain WORKER",
		Short:   "Take a worker out of service",
		Long:    "Tells a worker to hand its datasets back, best plans kept, and to take no more.\nIt returns once the worker holds nothing.",
		Example: "  sat drain local && sat undrain local",
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := s.client(cmd.Context())
			if err != nil {
				return err
			}
			worker, err := c.Drain(cmd.Context(), args[0])
			if err == nil {
				worker, err = s.awaitEmpty(cmd.Context(), c, worker)
			}
			if err != nil {
				return err
			}
			defer s.hint("Put it back with: sat undrain %s", show.Quote(worker.ID))
			return present(s, worker, func(int) string { return show.Clean(worker.ID) + " is drained." })
		},
	}
}

// awaitEmpty asks, quickly at first, until a worker holds nothing. One that is dead does once its leases expire.
func (s *sat) awaitEmpty(ctx context.Context, c *client.Client, worker protocol.Worker) (protocol.Worker, error) {
	const slowest = time.Second / 2
	told := false
	for pause := 5 * time.Millisecond; len(worker.Datasets) > 0; pause = min(slowest, pause*3/2) {
		if time.Sleep(pause); pause == slowest && !told {
			s.err.printf("Waiting for %s to hand back %s.", worker.ID, show.Count(len(worker.Datasets), "datasets"))
			told = true
		}
		workers, err := c.Workers(ctx)
		if err != nil {
			return worker, err
		}
		if i := slices.IndexFunc(workers, func(w protocol.Worker) bool { return w.ID == worker.ID }); i >= 0 {
			worker = workers[i]
		} else {
			worker.Datasets, worker.BusySlots, worker.Alive = []string{}, 0, false
		}
		if worker.Alive && !worker.Draining {
			return worker, protocol.Errorf(protocol.CodeConflict, "%s was undrained meanwhile", worker.ID)
		}
	}
	return worker, nil
}

func (s *sat) undrainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "undrain WORKER",
		Short:   "Put a drained worker back in service",
		Example: "  sat undrain local",
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := s.client(cmd.Context())
			if err != nil {
				return err
			}
			worker, err := c.Undrain(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return present(s, worker, func(int) string { return show.Clean(worker.ID) + " takes datasets again." })
		},
	}
}
