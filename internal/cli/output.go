package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// destination is the -o flag: where a plan is written, and in which format.
type destination struct{ path string }

func (d *destination) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&d.path, "output", "o", "", "write to `PATH`, in the format that its extension names")
}

// check refuses, before any work is done, a path that could not be written at the end.
func (d destination) check() error {
	if d.path == "" || d.isStream() {
		return nil
	}
	if info, err := os.Stat(d.path); err == nil && info.IsDir() {
		return invalidf("-o %s: that is a folder. Name a file, such as %s", d.path, filepath.Join(d.path, "plan.json"))
	}
	if ext := filepath.Ext(d.path); !strings.EqualFold(ext, ".json") {
		return invalidf("-o %s: the extension names the format, and must be .json", d.path)
	}
	draft, _, err := draftFor(d.path)
	if err != nil {
		return invalidf("%v", unwritable(d.path, err))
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
func (d destination) encodePlan(result protocol.Result, _ show.Plan) ([]byte, error) {
	return indentedJSON(result)
}

func (s *sat) writePlan(to destination, result protocol.Result, plan show.Plan) error {
	if to.path == "" || to.toStdout() && s.json {
		return nil
	}
	data, err := to.encodePlan(result, plan)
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
