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
	return errors.Join(os.MkdirAll(c.Dir, 0o700), os.MkdirAll(c.socketDir(), 0o700))
}

func (c Cluster) runAsOwner(*exec.Cmd) (dir string, err error) { return c.Dir, c.makeDirs() }

func reachable(string) bool { return true }

func signal(install Install, pid int, how Shutdown) error {
	name := map[Shutdown]string{Fast: "INT", Immediate: "QUIT"}[how]
	return exec.Command(install.program("pg_ctl"), "kill", name, strconv.Itoa(pid)).Run()
}
