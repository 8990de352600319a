package faultrun

import "syscall"

// Supported says that this system can freeze a process, and kill it if the run itself dies.
const Supported = true

const freeze, thaw = syscall.SIGSTOP, syscall.SIGCONT

func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
