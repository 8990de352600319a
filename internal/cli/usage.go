package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func init() { cobra.EnableCommandSorting = false }

// finish gives every command what follows from its Use line: a check of its arguments, and their completion. In that
// line, [NAME] is optional and NAME... repeats.
func (s *sat) finish(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		s.finish(child)
	}
	if !cmd.Runnable() {
		cmd.Args, cmd.RunE = unknownCommand, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		return
	}
	places := strings.Fields(cmd.Use)[1:]
	if cmd.Args == nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return checkArgs(cmd, places, args) }
	}
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = s.completer(places)
	}
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			s.running = true
			return run(cmd, args)
		}
	}
}

func unknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("there is no command %q. Did you mean %q?", args[0], near[0])
	}
	return fmt.Errorf("there is no command %q", args[0])
}

func checkArgs(cmd *cobra.Command, places, args []string) error {
	if len(args) < len(places) && !strings.HasPrefix(places[len(args)], "[") {
		return fmt.Errorf("%s is missing. Usage: %s", strings.TrimSuffix(places[len(args)], "..."), cmd.UseLine())
	}
	if len(args) > len(places) && !strings.Contains(cmd.Use, "...") {
		return fmt.Errorf("%q is one argument too many. Usage: %s", args[len(places)], cmd.UseLine())
	}
	return nil
}
