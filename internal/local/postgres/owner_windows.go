package postgres

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
)

func shortTempDir() string { return os.TempDir() }

// makeDirs relies on the folders' inheriting the access list of the user's profile.
func (c Cluster) makeDirs() error {
	return errors.Join(os.MkdirAll(c.Dir, 0o700), os.MkdirAll(c.SocketDir(), 0o700))
}

func (c Cluster) runAsOwner(*exec.Cmd) (dir string, err error) { return c.Dir, c.makeDirs() }

// Reachable reports whether the user who runs the server may enter dir.
func Reachable(string) bool { return true }

func signal(install Install, pid int, how Shutdown) error {
	name := map[Shutdown]string{Fast: "INT", Immediate: "QUIT", Abandon: "KILL"}[how]
	return exec.Command(install.program("pg_ctl"), "kill", name, strconv.Itoa(pid)).Run()
}

// Trusted reports whether the socket's folder is the cluster's own. The temporary folder is private here.
func (c Cluster) Trusted() bool { return true }
