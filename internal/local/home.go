// Package local is the private database: a Postgres under SAT_HOME, and the supervisor process that runs it in the
// background. A command attaches to the supervisor over a socket and holds that connection for as long as it needs
// the database. The package knows nothing of datasets: what the supervisor hosts is handed to it.
package local

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"satisfactory/internal/local/postgres"
)

const rootHome = "/var/lib/satisfactory"

// Home is the absolute path of the folder that holds a private database.
type Home string

// FindHome gives SAT_HOME, or else the user's data folder.
func FindHome() (Home, error) {
	dir := os.Getenv("SAT_HOME")
	if dir == "" && os.Geteuid() == 0 {
		dir = rootHome
	}
	if dir == "" {
		data, err := dataFolder()
		if err != nil {
			return "", fmt.Errorf("%w. Set SAT_HOME to a folder for the private database", err)
		}
		dir = filepath.Join(data, "satisfactory")
	}
	dir, err := filepath.Abs(dir)
	return Home(dir), err
}

func dataFolder() (string, error) {
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(xdg):
		return xdg, nil
	case runtime.GOOS == "windows":
		return os.UserCacheDir() // AppData\Local, which does not roam
	case runtime.GOOS == "darwin":
		return os.UserConfigDir() // Library/Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// Path is where a file of that name lies in the home.
func (h Home) Path(name string) string { return filepath.Join(string(h), name) }

// Log is the path of the supervisor's log.
func (h Home) Log() string { return h.Path("supervisor.log") }

// URL is the database's address. It stays the same across restarts.
func (h Home) URL() string { return h.cluster().URL("postgres") }

func (h Home) cluster() postgres.Cluster { return postgres.Cluster{Dir: h.Path("postgres")} }

func (h Home) socket() string { return filepath.Join(h.cluster().SocketDir(), "sat.sock") }

func (h Home) lock() string { return h.Path("supervisor.lock") }

func (h Home) create() error {
	mode := os.FileMode(0o700)
	if os.Geteuid() == 0 {
		mode = 0o711 // the system user passes through
	}
	if err := os.MkdirAll(string(h), mode); err != nil {
		return fmt.Errorf("%w. Set SAT_HOME to a folder that you can write to", err)
	}
	return nil
}

// downloads is a folder whose programs the server's user can run.
func (h Home) downloads() string {
	if !postgres.Reachable(string(h)) {
		return filepath.Join(rootHome, "downloads")
	}
	return h.Path("downloads")
}
