package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/format"
	"satisfactory/internal/format/export"
	"satisfactory/internal/format/sheet"
	"satisfactory/internal/tui/show"
)

func addDateOrderFlag(cmd *cobra.Command, order *sheet.DateOrder) {
	cmd.Flags().Func("date-order", "read 01/02/2027 in a spreadsheet in this `ORDER`: dmy or mdy", into(order, sheet.ParseDateOrder))
	completeFlag(cmd, "date-order", func() []string { return []string{string(sheet.DayFirst), string(sheet.MonthFirst)} })
}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// readDocument is the one place where a FILE becomes a problem. Faults come as the details of a *protocol.Error.
func (s *sat) readDocument(ctx context.Context, path string, from source) (*format.Document, error) {
	options := sheet.Options{Model: from.model, DateOrder: from.dateOrder}
	if info, err := os.Stat(path); path != "-" && err == nil && info.IsDir() {
		document, err := heeding(ctx, func() (*format.Document, error) { return sheet.ReadFolder(s.catalog, os.DirFS(path), options) })
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = unreadable(filepath.Join(path, cause.Path), err)
		}
		return document, err
	}
	data, err := s.readFile(ctx, path)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte("PK")) || slices.Contains([]string{"xlsx", "xls"}, extension(path)):
		return heeding(ctx, func() (*format.Document, error) { return sheet.ReadWorkbook(s.catalog, data, options) })
	case extension(path) == "csv":
		return nil, fmt.Errorf("%s is one sheet, and a problem has several. Name the folder that has a CSV file for each, such as %s",
			path, filepath.Dir(path)+string(filepath.Separator))
	}
	return heeding(ctx, func() (*format.Document, error) { return format.ReadFile(s.catalog, from.model, data) })
}

// isFolder reports whether the path ends in a slash, which asks for a CSV file for each sheet.
func (d destination) isFolder() bool {
	return d.path != "" && os.IsPathSeparator(d.path[len(d.path)-1])
}

// export gives the format that the path names, unless that is JSON.
func (d destination) export() (export.Format, bool) { return export.Find(extension(d.path)) }

func (d destination) isJSON() bool {
	_, other := d.export()
	return d.path != "" && !d.isFolder() && !other
}

func (d destination) checkFormat() error {
	kind, found := d.export()
	if err := kind.CheckFor(d.forName); err != nil {
		return invalidf("--for: %v. Add, for example: -o plan.ics", err)
	}
	if found || d.path == "" || d.isFolder() || d.isStream() || extension(d.path) == "json" {
		return nil
	}
	if info, err := os.Stat(d.path); err == nil && info.IsDir() {
		return invalidf("-o %s: that is a folder. Name a file, such as %s, or end it with a slash for CSV files", d.path, filepath.Join(d.path, "plan.json"))
	}
	names := ".json"
	for _, kind := range export.Formats() {
		names += ", ." + kind.Name
	}
	return invalidf("-o %s: the extension names the format, and must be one of %s. A slash at the end gives a folder of CSV files", d.path, names)
}

// suits refuses, before a solve, a format or a --for that no plan of the problem could be written with.
func (d destination) suits(plan show.Plan) error {
	if kind, found := d.export(); found && plan.Instance != nil {
		if err := kind.Check(export.Plan{Plan: plan, For: d.forName}); err != nil {
			return invalidf("-o %s: %v", d.path, err)
		}
	}
	return nil
}

// writeSheets writes a workbook, or a folder of CSV files.
func (s *sat) writeSheets(to destination, sheets []sheet.Sheet) error {
	if !to.isFolder() {
		var workbook bytes.Buffer
		if err := sheet.WriteWorkbook(&workbook, sheets); err != nil {
			return err
		}
		return s.write(to, workbook.Bytes())
	}
	if err := replaceFolder(to.path, sheets); err != nil {
		return unwritable(filepath.Clean(to.path), err)
	}
	s.err.printf("Wrote %s", to.path)
	return nil
}

// replaceFolder puts the files in place once all are written. It leaves the folder's other files alone.
func replaceFolder(path string, sheets []sheet.Sheet) error {
	if err := os.Mkdir(path, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	targets := map[string]string{}
	defer func() {
		for draft := range targets {
			_ = os.Remove(draft) // it is gone if all went well
		}
	}()
	for _, s := range sheets {
		draft, target, err := draftFor(filepath.Join(path, s.Name+".csv"))
		if err != nil {
			return err
		}
		targets[draft.Name()] = target
		if err := cmp.Or(sheet.WriteCSV(draft, s), draft.Sync(), draft.Close()); err != nil {
			return err
		}
	}
	for draft, target := range targets {
		if err := os.Rename(draft, target); err != nil {
			return err
		}
	}
	return nil
}
