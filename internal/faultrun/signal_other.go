//go:build !linux

package faultrun

import "syscall"

// Supported says that this system can freeze a process, and kill it if the run itself dies.
const Supported = false

const freeze, thaw = syscall.Signal(0), syscall.Signal(0)

func diesWithParent() *syscall.SysProcAttr { return nil }
