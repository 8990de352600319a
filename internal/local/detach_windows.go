package local

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached puts the supervisor beyond the reach of the console that started it.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
