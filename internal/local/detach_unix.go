//go:build unix

package local

import "syscall"

// detached puts the supervisor beyond the reach of the terminal that started it.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
