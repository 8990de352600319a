package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// queuing holds the flags that submit and replan share.
type queuing struct {
	settings   settings
	submission protocol.Submission
	wait       bool
	to         destination
}

func (s *sat) addQueuingFlags(cmd *cobra.Command, q *queuing, defaultName string) {
	flags := cmd.Flags()
	flags.BoolVar(&q.wait, "wait", false, "follow it to the end, and show the result")
	q.to.addFlags(cmd)
	flags.StringVar(&q.submission.Name, "name", "", "the dataset's `NAME` (default: "+defaultName+")")
	flags.StringArrayVar(&q.submission.Tags, "tag", nil, "a `TAG` to find it by (repeatable)")
	flags.Func("priority", "its place in the queue: `N` from 0 to 10, higher first (default 5)", into(&q.submission.Priority, parsePriority))
	flags.StringVar(&q.submission.ConfigurationID, "profile", "", "take further settings from this `PROFILE`")
	s.addSettingsFlags(cmd, &q.settings, "1")
}

func parsePriority(text string) (*int, error) {
	priority, err := parseInteger[int](text)
	if err != nil || *priority < 0 || *priority > protocol.MaxPriority {
		return nil, errors.New("expected a whole number from 0 to 10")
	}
	return priority, nil
}

// check settles what the flags imply, and refuses what cannot work.
func (q *queuing) check() error {
	q.wait = q.wait || q.to.path != ""
	if q.settings.noSolve {
		q.submission.Operation = protocol.OperationNone
	}
	return cmp.Or(format.Refusal(format.CheckLabels("--", q.submission.Name, q.submission.Tags)), q.to.check())
}

func (s *sat) submitCommand() *cobra.Command {
	var from source
	var q queuing
	cmd := &cobra.Command{
		Use:   "submit FILE...",
		Short: "Queue problems for the workers",
		Long: `Validates each file as a worker would, queues them, and returns. If one has a
fault, none is queued. Piped, it prints only the ids. -o implies --wait.`,
		Example: `  sat submit data.json --name week5 --tag leeds
  sat submit data.json --time 2s -o plan.json`,
		RunE: func(cmd *cobra.Command, args []string) error { return s.submit(cmd.Context(), args, from, &q) },
	}
	s.addQueuingFlags(cmd, &q, "the file's")
	s.addSourceFlags(cmd, &from)
	return cmd
}

// upload is a valid FILE, ready to be sent.
type upload struct {
	model, name string
	request     []byte
}

func (s *sat) submit(ctx context.Context, paths []string, from source, q *queuing) error {
	if q.to.path != "" && len(paths) > 1 {
		return invalidf("-o takes one plan, and there are %d files. Submit them with --wait, and then: sat get REF -o PATH", len(paths))
	}
	if err := q.check(); err != nil {
		return err
	}
	uploads, err := s.readUploads(ctx, paths, from, q)
	if err != nil {
		return err
	}
	c, err := s.client(ctx)
	if err != nil {
		return err
	}
	var queued []protocol.Metadata
	for i, u := range uploads {
		submission := q.submission
		submission.Name = u.name
		m, err := c.Model(u.model).Submit(ctx, u.request, submission)
		if err != nil {
			if i > 0 {
				s.err.printf("%s and the files after it are not queued.", fileLabel(paths[i]))
			}
			if s.json && len(paths) > 1 && len(queued) > 0 {
				err = errors.Join(err, printJSON(s.out, queued))
			}
			return err
		}
		s.announce(m, q)
		queued = append(queued, m)
	}
	if !q.wait {
		s.advise(ctx, c, queued[len(queued)-1])
		return s.printQueued(queued)
	}
	return s.awaitAll(ctx, c, queued, q.to)
}

// readUploads reads every file, so that all their faults are seen at once.
func (s *sat) readUploads(ctx context.Context, paths []string, from source, q *queuing) ([]upload, error) {
	var uploads []upload
	var refusals []string
	for _, path := range paths {
		p, err := s.readProblem(ctx, path, from, &q.settings)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			refusals = append(refusals, err.Error())
			continue
		}
		if err := q.to.suits(p.plan()); err != nil {
			return nil, err
		}
		request, err := p.Request()
		if err != nil {
			return nil, err
		}
		uploads = append(uploads, upload{model: p.Model.Name, name: cmp.Or(q.submission.Name, p.Config.Run.Name, p.name), request: request})
	}
	if refusals != nil {
		return nil, invalidf("%s\nNothing was queued.", strings.Join(refusals, "\n"))
	}
	return uploads, nil
}

// announce says that a dataset is queued: to a person in words, and to a pipe by its id.
func (s *sat) announce(m protocol.Metadata, q *queuing) {
	switch {
	case s.json || q.to.toStdout():
	case s.out.terminal == nil:
		s.out.printf("%s", m.ID)
	default:
		s.out.print("Queued " + show.Title(m))
	}
}

// printQueued is what --json gives without --wait: the metadata of one dataset, or an array for several.
func (s *sat) printQueued(queued []protocol.Metadata) error {
	if !s.json || len(queued) == 0 {
		return nil
	}
	if len(queued) == 1 {
		return printJSON(s.out, queued[0])
	}
	return printJSON(s.out, queued)
}

// advise says why a dataset that was just queued will wait, if it will, and how to follow it.
func (s *sat) advise(ctx context.Context, c *client.Client, m protocol.Metadata) {
	if m.WaitingFor != "" && (m.WaitingFor != protocol.WaitWorker || s.unserved(ctx, c, m)) {
		s.err.print("It waits because " + show.Waiting(m))
	}
	s.hint("Follow it with: sat watch %s", refOf(m))
}

// unserved reports whether no worker at all is known to take the dataset. The private database brings its own.
func (s *sat) unserved(ctx context.Context, c *client.Client, m protocol.Metadata) bool {
	if s.target.serverURL() != "" || s.target.databaseURL() == "" {
		return false
	}
	workers, err := c.Workers(ctx)
	return err == nil && !slices.ContainsFunc(workers, func(w protocol.Worker) bool {
		return w.Alive && !w.Draining && slices.Contains(w.Models, m.Model)
	})
}

// refOf is what to type for a dataset that is the newest of its name.
func refOf(m protocol.Metadata) string {
	if m.Name == "" || strings.HasPrefix(m.Name, "-") || show.Clean(m.Name) != m.Name {
		return m.ID
	}
	return show.Quote(m.Name)
}
