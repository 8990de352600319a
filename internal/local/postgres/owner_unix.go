//go:build unix

package postgres

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// systemUser is made for root, whom Postgres refuses, on a machine that has no user named postgres.
const systemUser = "satisfactory"

// shortTempDir ignores TMPDIR, which can be long and differs between one user's shells.
func shortTempDir() string { return "/tmp" }

// owner is who runs the server: the caller or, for root, whoever has the folder or else a system user.
func (c Cluster) owner() (uid, gid int, err error) {
	if os.Geteuid() != 0 {
		return os.Geteuid(), os.Getegid(), nil
	}
	if uid, gid, err := ownerOf(c.Dir); err == nil && uid != 0 {
		return uid, gid, nil
	}
	account, err := user.Lookup(systemUser)
	if err != nil {
		account, err = user.Lookup("postgres")
	}
	if err != nil {
		add := exec.Command("useradd", "--system", "--no-create-home", "--shell", "/bin/false", systemUser) // not to be cut short
		if output, err := add.CombinedOutput(); err != nil {
			return 0, 0, fmt.Errorf("postgres does not run as root, and useradd failed: %w %s\nAdd a system user named %s, or run sat as another user", err, output, systemUser)
		}
		if account, err = user.Lookup(systemUser); err != nil {
			return 0, 0, err
		}
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	return uid, gid, errors.Join(uidErr, gidErr)
}

func ownerOf(dir string) (uid, gid int, err error) {
	info, err := os.Lstat(dir)
	if err != nil {
		return 0, 0, err
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok || !info.IsDir() {
		return 0, 0, fmt.Errorf("%s is not a folder", dir)
	}
	return int(stat.Uid), int(stat.Gid), nil
}

// makeDirs makes the cluster's folder and the socket's, and refuses one that somebody else made first.
func (c Cluster) makeDirs() error {
	uid, gid, err := c.owner()
	if err != nil {
		return err
	}
	for _, dir := range []string{c.Dir, c.SocketDir()} {
		if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		has, _, err := ownerOf(dir)
		if err != nil {
			return err
		}
		if has != uid && has != os.Geteuid() {
			return fmt.Errorf("%s belongs to another user", dir)
		}
		if err := errors.Join(os.Chmod(dir, 0o700), os.Lchown(dir, uid, gid)); err != nil { // a folder
			return err
		}
	}
	return nil
}

func (c Cluster) runAsOwner(cmd *exec.Cmd) (dir string, err error) {
	if err := c.makeDirs(); err != nil {
		return "", err
	}
	// In a group of its own, the server does not see the terminal's Ctrl-C.
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() != 0 {
		return c.Dir, nil
	}
	uid, gid, err := c.owner()
	if err != nil {
		return "", err
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)} // ids have 32 bits
	if runtime.GOOS != "linux" || Reachable(filepath.Dir(c.Dir)) {
		return c.Dir, nil
	}
	// The folder lies under one that only root may enter, such as /root. An open descriptor leads there all the same,
	// so nobody's permissions are loosened.
	folder, err := os.Open(c.Dir)
	if err != nil {
		return "", err
	}
	cmd.ExtraFiles = []*os.File{folder}
	return "/proc/self/fd/3", nil
}

// Reachable reports whether the user who runs the server may enter dir.
func Reachable(dir string) bool {
	if os.Geteuid() != 0 {
		return true
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return false
	}
	for _, path := range []string{dir, resolved} {
		for ; path != filepath.Dir(path); path = filepath.Dir(path) {
			if info, err := os.Stat(path); err != nil || info.Mode()&0o001 == 0 {
				return false
			}
		}
	}
	return true
}

func signal(_ Install, pid int, how Shutdown) error {
	err := syscall.Kill(pid, map[Shutdown]syscall.Signal{Fast: syscall.SIGINT, Immediate: syscall.SIGQUIT, Abandon: syscall.SIGKILL}[how])
	if errors.Is(err, syscall.ESRCH) {
		return nil
	}
	return err
}

// Trusted reports whether the socket's folder is the cluster's own, and not one that another user put in its place.
func (c Cluster) Trusted() bool {
	want, _, err := ownerOf(c.Dir)
	has, _, socketErr := ownerOf(c.SocketDir())
	return err == nil && socketErr == nil && has == want
}
