package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// pinned holds the builds whose checksums the library knows. New data is made by newest.
var pinned = map[int]embedded.PostgresVersion{15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

const newest = 17

// Downloads is where builds are kept for a machine that has no Postgres. The library is given only this folder.
type Downloads struct {
	Dir string
	// Mirror replaces the address of the builds. Their checksums stay.
	Mirror string
	// Starting is called before the network is used.
	Starting func(version string)
}

// Get returns a pinned build of that major version or, for 0, the one for new data.
func (d Downloads) Get(ctx context.Context, major int) (Install, error) {
	if major == 0 {
		major = newest
	}
	version, ok := pinned[major]
	if !ok {
		return Install{}, errors.New("no build of that version is pinned")
	}
	provider := embedded.DownloadProvider{CacheDir: d.Dir, BaseURL: d.Mirror, Offline: true}
	request := embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH}
	build, err := provider.Acquire(ctx, request)
	if err != nil {
		d.Starting(string(version))
		provider.Offline = false
		if build, err = provider.Acquire(ctx, request); err != nil {
			return Install{}, err
		}
	}
	// The library's folders are private, and under root another user runs the programs.
	err = filepath.WalkDir(d.Dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.Type()&os.ModeSymlink != 0 {
			return err
		}
		return os.Chmod(path, 0o755)
	})
	if err = errors.Join(err, build.Release()); err != nil {
		return Install{}, err
	}
	return inspect(ctx, filepath.Join(build.Dir, "bin"))
}

// FindOrDownload finds Postgres as Find does, and downloads it where it is not installed.
func FindOrDownload(ctx context.Context, major int, downloads Downloads) (Install, error) {
	install, missing := Find(ctx, major)
	if !errors.Is(missing, ErrNotInstalled) {
		return install, missing
	}
	install, err := downloads.Get(ctx, major)
	if err != nil {
		return install, fmt.Errorf("%w and could not be downloaded: %w\n%s", missing, err, howToInstall(major))
	}
	return install, nil
}

func howToInstall(major int) string {
	debian, redHat, brew, conda := "postgresql", "postgresql-server", "postgresql@"+strconv.Itoa(newest), "postgresql"
	if major != 0 {
		version := strconv.Itoa(major)
		debian, redHat, brew, conda = "postgresql-"+version, "postgresql"+version+"-server", "postgresql@"+version, "postgresql="+version
	}
	return fmt.Sprintf("Install it with one of these, or set SAT_DATABASE_URL to use another Postgres:\n"+
		"  apt install %s\n  dnf install %s\n  brew install %s\n  conda install -c conda-forge %s", debian, redHat, brew, conda)
}
