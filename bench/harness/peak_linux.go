package harness

import (
	"os"
	"syscall"
)

// PeakBytes is the largest resident size of a process that has ended.
func PeakBytes(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // It is 32 bits on some processors.
}
