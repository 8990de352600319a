package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"satisfactory/internal/format/export"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// destination is the -o flag: where a plan is written, and in which format.
type destination struct{ path, forName string }

func (d *destination) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&d.path, "output", "o", "", "write the plan to `PATH`: .json, .csv, .xlsx, .html, .ics, .geojson, or a folder/ of CSV files")
	cmd.Flags().StringVar(&d.forName, "for", "", "with .ics, .html or .geojson, write only the part of the person or vehicle `NAME`")
}

// check refuses, before any work is done, a path that could not be written at the end.
func (d destination) check() error {
	if err := d.checkFormat(); err != nil || d.path == "" || d.isStream() && !d.isFolder() {
		return err
	}
	trial := d.path
	if _, err := os.Stat(filepath.Clean(d.path)); d.isFolder() && err == nil {
		trial = filepath.Join(d.path, "settings.csv")
	} else if d.isFolder() {
		trial = filepath.Clean(d.path)
	}
	draft, _, err := draftFor(trial)
	if err != nil {
		return invalidf("%v", unwritable(trial, err))
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// isStream reports whether the path is standard output, a pipe or a device, which cannot be replaced.
func (d destination) isStream() bool {
	info, err := os.Stat(d.path)
	return d.toStdout() || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func (d destination) toStdout() bool { return d.path == "-" || d.path == "/dev/stdout" }

// encodePlan is the one place where a plan becomes the file that -o names.
func (d destination) encodePlan(result protocol.Result, plan export.Plan) ([]byte, error) {
	if kind, found := d.export(); found {
		return kind.Write(plan)
	}
	return indentedJSON(result)
}

func (s *sat) writePlan(to destination, result protocol.Result, plan show.Plan) error {
	if to.path == "" || to.toStdout() && s.json {
		return nil
	}
	exported := export.Plan{Plan: plan, Metadata: result.Metadata, Config: result.Config, For: to.forName}
	if to.isFolder() {
		if err := (export.Format{}).Check(exported); err != nil {
			return err
		}
		return s.writeSheets(to, exported.Sheets())
	}
	data, err := to.encodePlan(result, exported)
	if err != nil {
		return err
	}
	return s.write(to, data)
}

func (s *sat) write(to destination, data []byte) (err error) {
	switch {
	case to.toStdout():
		_, err = s.out.Write(data)
	case to.isStream():
		err = os.WriteFile(to.path, data, 0o666)
	default:
		if err = replaceFile(to.path, data); err == nil {
			s.err.printf("Wrote %s", to.path)
		}
	}
	return unwritable(to.path, err)
}

func unwritable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	} else if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, cause.Err)
	}
	return err
}

// draftFor makes an empty file beside the one that path leads to, with that one's permissions if it exists.
func draftFor(path string) (draft *os.File, target string, err error) {
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = path
	}
	old, err := os.OpenFile(target, os.O_WRONLY, 0) // a rename would pass over its being read-only
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	defer old.Close()
	draft, err = os.OpenFile(filepath.Join(filepath.Dir(target), ".sat-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if info, statErr := old.Stat(); err == nil && statErr == nil {
		_ = draft.Chmod(info.Mode().Perm()) // some file systems have no permissions
	}
	return draft, target, err
}

// replaceFile writes a file whole or not at all.
func replaceFile(path string, data []byte) error {
	draft, target, err := draftFor(path)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
