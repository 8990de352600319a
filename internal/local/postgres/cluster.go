package postgres

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// User is the superuser of every Cluster. It has no password: the socket's folder keeps others out.
const User = "sat"

// Cluster is a private folder with a Postgres data folder, and the server's socket and log, inside.
type Cluster struct {
	// Dir is an absolute path.
	Dir string
	// Port names the socket, and is the TCP port if the settings ask for one. The default is 5432.
	Port int
}

func (c Cluster) data() string { return filepath.Join(c.Dir, "data") }

// Log is the path of the server's log.
func (c Cluster) Log() string { return filepath.Join(c.Dir, "postgres.log") }

func (c Cluster) port() string {
	if c.Port == 0 {
		return "5432"
	}
	return strconv.Itoa(c.Port)
}

// SocketDir is Dir if it can be. A socket's path holds about a hundred bytes, and a comma would start another host.
func (c Cluster) SocketDir() string {
	const longest = 100 - len("/.s.PGSQL.65535")
	if len(c.Dir) <= longest && !strings.ContainsAny(c.Dir, `,"`) {
		return c.Dir
	}
	sum := sha256.Sum256([]byte(c.Dir))
	return filepath.Join(shortTempDir(), fmt.Sprintf("sat-%x", sum[:8]))
}

func (c Cluster) socket() string { return filepath.Join(c.SocketDir(), ".s.PGSQL."+c.port()) }

// URL is the address of one of the cluster's databases, over the socket. psql reads it too.
func (c Cluster) URL(database string) string {
	host := strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(c.SocketDir()))
	return fmt.Sprintf("postgres://%s@/%s?host=%s&port=%s", User, database, host, c.port())
}

// Major is the version of Postgres that made the data, or 0 if there is none yet.
func (c Cluster) Major() (int, error) {
	text, err := os.ReadFile(filepath.Join(c.data(), "PG_VERSION"))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

// Create makes the data folder, whole or not at all. Unless it is durable, it is not flushed to disk.
func (c Cluster) Create(ctx context.Context, install Install, durable bool) error {
	const draft = "data.new"
	if err := os.RemoveAll(filepath.Join(c.Dir, draft)); err != nil {
		return err
	}
	cmd, dir, release, err := c.command(ctx, install.program("initdb"))
	if err != nil {
		return err
	}
	defer release()
	cmd.Args = append(cmd.Args, "-D", filepath.Join(dir, draft), "-U", User, "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-instructions", "--no-sync")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s failed: %w\n%s", cmd.Path, err, lastLines(output))
	}
	if durable {
		if err := flushTree(filepath.Join(c.Dir, draft)); err != nil {
			return err
		}
	}
	if err := os.Rename(filepath.Join(c.Dir, draft), c.data()); err != nil || !durable {
		return err
	}
	return flush(c.Dir, true)
}

// flushTree does what initdb would do a file at a time. Many at once share the disk's waits.
func flushTree(root string) error {
	const atOnce = 64
	var group errgroup.Group
	group.SetLimit(atOnce)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			group.Go(func() error { return flush(path, entry.IsDir()) })
		}
		return err
	})
	return errors.Join(err, group.Wait())
}

func flush(path string, isDir bool) error {
	mode := os.O_RDWR
	if isDir {
		mode = os.O_RDONLY
	}
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	if err = file.Sync(); isDir {
		err = nil // not every system can flush a folder
	}
	return errors.Join(err, file.Close())
}

// command prepares a program to run as the cluster's owner. dir is the path by which it reaches c.Dir, and release is
// to be called once it has started.
func (c Cluster) command(ctx context.Context, program string) (cmd *exec.Cmd, dir string, release func(), err error) {
	cmd = exec.CommandContext(ctx, program)
	// PGPORT, PGDATA and the like are meant for some other server.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "PG") })
	cmd.Env = append(cmd.Env, "LC_ALL=C")
	dir, err = c.runAsOwner(cmd)
	return cmd, dir, func() {
		for _, file := range cmd.ExtraFiles {
			_ = file.Close() // only read
		}
	}, err
}

func lastLines(output []byte) string {
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return "  " + strings.Join(lines[max(0, len(lines)-5):], "\n  ")
}
