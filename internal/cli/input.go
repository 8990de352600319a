package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/format/sheet"
	"satisfactory/model"
	"satisfactory/protocol"
)

// source holds the flags that say how to read a FILE.
type source struct {
	model     string
	dateOrder sheet.DateOrder
}

func (s *sat) addSourceFlags(cmd *cobra.Command, from *source) {
	cmd.Flags().StringVar(&from.model, "model", "", "the `MODEL` of the file, if its fields do not tell")
	completeFlag(cmd, "model", s.catalog.Names)
	addDateOrderFlag(cmd, &from.dateOrder)
}

// readFile reads a file, or standard input for "-", up to the limit on a request. A pipe may never end, so it heeds ctx.
func (s *sat) readFile(ctx context.Context, path string) ([]byte, error) {
	if file, ok := s.in.(*os.File); ok && path == "-" && term.IsTerminal(int(file.Fd())) {
		s.err.printf("Reading from the terminal. End with Ctrl-D.")
	}
	return heeding(ctx, func() ([]byte, error) { return readAtMost(path, s.in, protocol.MaxRequestBytes) })
}

// heeding leaves work behind if ctx ends first, so that Ctrl-C is answered at once. The work must change nothing.
func heeding[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() { done <- engine.Contain(func() (err error) { result, err = work(); return err }) }()
	select {
	case <-ctx.Done():
		return *new(T), ctx.Err()
	case err := <-done:
		return result, err
	}
}

func readAtMost(path string, stdin io.Reader, limit int64) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is larger than the limit on a request, which is %d MiB", fileLabel(path), limit>>20)
	if info, err := os.Stat(path); path != "-" && err == nil && info.Mode().IsRegular() {
		if info.Size() > limit {
			return nil, tooLarge
		}
		data, err := os.ReadFile(path)
		return data, unreadable(path, err)
	}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, unreadable(path, err)
		}
		defer file.Close()
		stdin = file
	}
	data, err := io.ReadAll(io.LimitReader(stdin, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, unreadable(path, err)
}

func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot read %s: %w", fileLabel(path), cause.Err)
	}
	return err
}

func fileLabel(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

// problem is a FILE that is fit to be solved.
type problem struct {
	*format.Document
	instance *model.Instance
	warnings []protocol.Issue
	// name is the file's, without folder or extension.
	name string
}

// readProblem reads a FILE, lays the flags over its settings, and validates it as a worker would. It prints every
// fault and warning.
func (s *sat) readProblem(ctx context.Context, path string, from source, flags *settings) (*problem, error) {
	document, err := s.readDocument(ctx, path, from)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, s.refuse(fileLabel(path), err)
	}
	config, err := flags.config(document.Model)
	if err != nil {
		return nil, err
	}
	document.Config = config.Over(document.Config)
	p, err := compile(ctx, document)
	if err != nil {
		return nil, err
	} else if p.instance == nil {
		return nil, s.refuse(fileLabel(path), format.Refusal(p.warnings))
	}
	s.printIssues(fileLabel(path), p.warnings)
	base := filepath.Base(fileLabel(path))
	p.name = strings.ToValidUTF8(strings.TrimSuffix(base, filepath.Ext(base)), "?")
	return p, nil
}

// compile gives a problem with no instance if its warnings include a fault.
func compile(ctx context.Context, document *format.Document) (*problem, error) {
	return heeding(ctx, func() (*problem, error) {
		instance, issues := document.Compile()
		return &problem{Document: document, instance: instance, warnings: issues}, nil
	})
}
