package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func (s *sat) validateCommand() *cobra.Command {
	var from source
	cmd := &cobra.Command{
		Use:     "validate FILE",
		Short:   "List every fault in a file",
		Long:    "Checks a file as a worker would, and lists each fault and warning with its line\nand its path. It needs no database. The exit code is 2 if there is a fault.",
		Example: "  sat demo SMALL | sat validate -",
		RunE:    func(cmd *cobra.Command, args []string) error { return s.validate(cmd.Context(), args[0], from) },
	}
	s.addSourceFlags(cmd, &from)
	return cmd
}

func (s *sat) validate(ctx context.Context, path string, from source) error {
	var issues []protocol.Issue
	var contents string
	document, err := s.readDocument(ctx, path, from)
	if refused, ok := errors.AsType[*protocol.Error](err); ok && len(refused.Details) > 0 {
		issues = refused.Details
	} else if ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return invalidf("%v", err)
	} else if p, err := compile(ctx, document); err != nil {
		return err
	} else {
		issues, contents = p.warnings, describe(document)
	}
	refusal := format.Refusal(issues)
	if s.json {
		if err := printJSON(s.out, protocol.Validated(issues)); err != nil {
			return err
		}
	} else if s.printIssues(fileLabel(path), issues); refusal == nil {
		s.out.print(fmt.Sprintf("%s is %s: %s", show.Clean(fileLabel(path)), show.Good.Render("valid"), contents))
	}
	if refused, ok := errors.AsType[*protocol.Error](refusal); ok {
		return invalidf("%s: %s", fileLabel(path), refused.Message)
	}
	return nil
}

// describe names a document's model and counts what it holds.
func describe(document *format.Document) string {
	parts := []string{document.Model.Name}
	for _, list := range format.KeyedLists(document.Model, document.Input) {
		if len(list.Keys) > 0 {
			parts = append(parts, show.Count(len(list.Keys), list.Name))
		}
	}
	return strings.Join(parts, ", ")
}
