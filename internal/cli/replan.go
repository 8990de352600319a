package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/format"
	"satisfactory/internal/freeze"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

type replanOptions struct {
	queuing
	shorthands
	patchFile string
	afresh    bool
}

func (s *sat) replanCommand() *cobra.Command {
	var o replanOptions
	cmd := &cobra.Command{
		Use:   "replan REF",
		Short: "Change a problem, and mend its plan by moving as little as possible",
		Long: `Makes a child dataset from REF's best plan and a change. The child keeps the
name, which from then on means the child. A parent that is still solving ends.

A plan that is under way is frozen at the present, or at the first --unavailable
date if that is earlier. --freeze sets another time.`,
		Example: `  sat replan week5 --unavailable 'Ada Abara=2027-02-03' --name week5-sick --wait
  sat replan paris --remove visits/17 --freeze 12:00 --time 1s --wait`,
		RunE: func(cmd *cobra.Command, args []string) error { return s.replan(cmd.Context(), args[0], &o) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.patchFile, "patch", "", "apply the patch in `FILE`: {\"patch\": […]} or the bare array; - is standard input")
	flags.StringArrayVar(&o.unavailable, "unavailable", nil, "someone is away, as `NAME=DATE` or NAME=FIRST..LAST (repeatable)")
	flags.StringArrayVar(&o.remove, "remove", nil, "remove the person, shift, vehicle or visit with this `ID` (repeatable)")
	flags.StringArrayVar(&o.add, "add", nil, "add an item, as `LIST=JSON` (repeatable)")
	flags.StringVar(&o.freeze, "freeze", "", "keep all that starts before `TIME`: 2027-02-03T12:00, a date, 12:00, now or none")
	flags.BoolVar(&o.afresh, "afresh", false, "start from the parent's input, and not from its plan")
	s.addQueuingFlags(cmd, &o.queuing, "the parent's")
	return cmd
}

func (s *sat) replan(ctx context.Context, ref string, o *replanOptions) error {
	if err := o.check(); err != nil {
		return err
	}
	c, parent, err := s.find(ctx, ref)
	if err != nil {
		return err
	}
	change, err := s.change(ctx, c, parent, o)
	if err != nil {
		return err
	}
	if o.afresh {
		o.submission.Select = protocol.SelectUnsolved
	}
	child, err := c.Dataset(parent).FromPatch(ctx, change, o.submission)
	if err != nil {
		return err
	}
	if s.announce(child, &o.queuing); !o.wait {
		s.advise(ctx, c, child)
		s.hint("Then see what moved with: sat diff %s", refOf(child))
		return s.printQueued([]protocol.Metadata{child})
	}
	if child, err = s.await(ctx, c, child); err != nil {
		return err
	}
	if s.json || o.to.toStdout() || child.Score == nil {
		return s.conclude(ctx, c, child, o.to, s.besideIDs())
	}
	return s.showMoves(ctx, c, child, o.to)
}

// change puts the flags together, and tries the result, so that a faulty child is never queued.
func (s *sat) change(ctx context.Context, c *client.Client, parent protocol.Metadata, o *replanOptions) (change protocol.Change, err error) {
	m, err := s.catalog.Find(parent.Model)
	if err != nil {
		return change, err
	}
	if o.patchFile != "" {
		data, err := s.readFile(ctx, o.patchFile)
		if err == nil {
			change, err = format.ReadChange(m, data)
		}
		if err != nil {
			return change, s.refuse(fileLabel(o.patchFile), err)
		}
	}
	config, err := o.settings.config(m)
	if err != nil {
		return change, err
	}
	change.Config = config.Over(change.Config)
	best, err := s.layoutOf(ctx, subject{client: c, metadata: parent})
	start := best
	if err == nil && o.afresh {
		start, err = s.layoutOf(ctx, subject{client: c, metadata: parent, fromInput: true})
	}
	if err != nil {
		return change, err
	}
	// Only the best plan says when things happen: an input may have no routes.
	timed, now := show.Plan{Instance: best.Instance, Decisions: best.Decisions, Input: start.Input}, time.Now()
	var frozen string
	if change.Patch, frozen, err = o.expand(m, timed, change.Patch, now); err != nil {
		return change, err
	}
	patched, err := format.Patch(m, start.Input, change.Patch)
	if err != nil {
		return change, err
	}
	if at := freeze.Of(m, patched); o.afresh && best.Instance != nil && freeze.LosesPast(best.Instance.Problem, best.Decisions, start.Decisions, freeze.Of(m, start.Input), at) {
		return change, invalidf(`--afresh starts from the input, and would lose what the plan has done before %s.
  Keep that, and plan the rest freely:  --weight disruption=0 in place of --afresh
  Or plan the past again too:           --afresh --freeze none`, at)
	}
	instance, issues := m.Compile(patched, change.Config.Model.Overrides)
	if instance == nil {
		return change, errors.Join(invalidf("the changed problem is invalid, and nothing was queued"), format.Refusal(issues))
	}
	if err := o.to.suits(show.Plan{Instance: instance, Decisions: instance.Problem.Given()}); err != nil {
		return change, err
	}
	s.printIssues("the changed problem", issues)
	if frozen != "" {
		s.err.printf("%s", frozen)
	}
	return change, nil
}

func (s *sat) showMoves(ctx context.Context, c *client.Client, child protocol.Metadata, to destination) error {
	const mostReasons = 5
	result, plan, err := s.fetchPlan(ctx, c, child, to)
	if err != nil {
		return err
	}
	if result.ModelOutput != nil {
		diff, err := c.Dataset(child).Diff(ctx, "")
		if err = errors.Join(err, s.writePlan(to, result, plan)); err != nil {
			return err
		}
		text := s.besideIDs()
		width := text.width()
		text.print(show.Paragraphs(plan.Diff(diff, width), plan.Unassigned(mostReasons, width), show.Standing(child)+"\n"+plan.Verdict(width)))
	}
	return s.outcome(ctx, c, child)
}
