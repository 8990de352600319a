// Package postgres finds Postgres on this machine, makes a data folder and runs a server on it. It knows nothing of
// what the database holds, and it never deletes data.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
)

// oldest is the first major version that the schema works on.
const oldest = 14

// ErrNotInstalled says that no usable Postgres was found.
var ErrNotInstalled = errors.New("is not installed")

// Install is a folder that holds initdb and postgres.
type Install struct {
	Bin   string
	Major int
}

func (in Install) program(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(in.Bin, name)
}

// Find returns an install of that major version or, for 0, the newest. SAT_POSTGRES_BIN overrides the search.
func Find(ctx context.Context, major int) (Install, error) {
	if bin := os.Getenv("SAT_POSTGRES_BIN"); bin != "" {
		install, err := inspect(ctx, bin)
		if err == nil && major != 0 && install.Major != major {
			err = fmt.Errorf("it holds Postgres %d, and the data was made by Postgres %d. Point it at that version", install.Major, major)
		}
		if err != nil {
			return Install{}, fmt.Errorf("SAT_POSTGRES_BIN=%s: %w", bin, err)
		}
		return install, nil
	}
	var best Install
	for _, bin := range candidates() {
		install, err := inspect(ctx, bin)
		if err == nil && Reachable(install.Bin) && install.Major > best.Major && (major == 0 || install.Major == major) {
			best = install
		}
	}
	if best.Bin == "" {
		return best, fmt.Errorf("%s %w", versionName(major), ErrNotInstalled)
	}
	return best, nil
}

func versionName(major int) string {
	if major == 0 {
		return fmt.Sprintf("Postgres %d or later", oldest)
	}
	return fmt.Sprintf("Postgres %d, which made the data,", major)
}

// candidates lists the folders where packagers put the server's programs, most of which are not on the PATH.
func candidates() []string {
	var bins []string
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/libexec/postgresql*", "/usr/local/pgsql/bin",
		"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin", "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/Applications/Postgres.app/Contents/Versions/*/bin", `C:\Program Files\PostgreSQL\*\bin`,
	} {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		bins = append(bins, found...)
	}
	if prefix := os.Getenv("CONDA_PREFIX"); prefix != "" {
		bins = append(bins, filepath.Join(prefix, "bin"), filepath.Join(prefix, "Library", "bin"))
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		bins = append(bins, filepath.Dir(initdb))
	}
	return bins
}

var versionText = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

func inspect(ctx context.Context, bin string) (Install, error) {
	bin, err := filepath.Abs(bin)
	if err != nil {
		return Install{}, err
	}
	install := Install{Bin: bin}
	output, err := exec.CommandContext(ctx, install.program("initdb"), "--version").Output()
	version := versionText.FindSubmatch(output)
	if err != nil || version == nil {
		return install, errors.New("the folder has no initdb that runs. Name the one that holds initdb and postgres")
	}
	if install.Major, _ = strconv.Atoi(string(version[1])); install.Major < oldest {
		return install, fmt.Errorf("it holds Postgres %d, and sat needs %d or later", install.Major, oldest)
	}
	return install, nil
}
