package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func (s *sat) addCompletion(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args, cmd.Example = cobra.ArbitraryArgs, "  sat help solve"
		case "completion":
			cmd.Short, cmd.Example = "Print the completion script for a shell", "  sat completion bash > sat.bash"
			for _, shell := range cmd.Commands() {
				shell.Example = "  sat completion " + shell.Name() + " > sat." + shell.Name()
			}
		}
	}
}

// completeFlag offers the values of a flag.
func completeFlag(cmd *cobra.Command, flag string, values func() []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		offered := values()
		if len(offered) > 0 && strings.HasSuffix(offered[0], "=") {
			return offered, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return offered, cobra.ShellCompDirectiveNoFileComp
	}))
}

// completer offers what the argument's name in a Use line stands for.
func (s *sat) completer(places []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(places) == 0 || len(args) >= len(places) && !strings.Contains(cmd.Use, "...") {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		var offered []string
		directive := cobra.ShellCompDirectiveNoFileComp
		for kind := range strings.SplitSeq(strings.Trim(places[min(len(args), len(places)-1)], "[]."), "|") {
			switch kind {
			case "FILE", "DIR":
				directive = cobra.ShellCompDirectiveDefault
			case "MODEL":
				offered = s.catalog.Names()
			case "DEMO":
				offered = demoIDs(s.catalog)
			case "REF":
				offered = s.ask(cmd.Context(), offerDatasets)
			case "WORKER":
				offered = s.ask(cmd.Context(), offerWorkers)
			}
		}
		return slices.DeleteFunc(offered, func(offer string) bool { return !strings.HasPrefix(offer, typed) }), directive
	}
}

// ask gets offers from the database or the server. A key press is no reason to set up a database, wait or complain.
func (s *sat) ask(ctx context.Context, offer func(context.Context, *client.Client) []string) []string {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if !s.exists(ctx) {
		return nil
	}
	c, err := s.client(ctx)
	if err != nil {
		return nil
	}
	return offer(ctx, c)
}

func offerDatasets(ctx context.Context, c *client.Client) (offered []string) {
	page, _ := c.List(ctx, protocol.Filter{Size: protocol.MaxPageSize})
	named := map[string]bool{"": true}
	for _, m := range page.Content {
		if !named[m.Name] {
			offered, named[m.Name] = append(offered, show.Clean(m.Name)+"\t"+show.State(m)), true
		}
		offered = append(offered, show.Clean(m.ID)+"\t"+show.Clean(m.Name+", "+show.State(m)))
	}
	return offered
}

func offerWorkers(ctx context.Context, c *client.Client) (offered []string) {
	workers, _ := c.Workers(ctx)
	for _, w := range workers {
		offered = append(offered, show.Clean(w.ID))
	}
	return offered
}
