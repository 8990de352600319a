//go:build !linux

package harness

import "os"

// PeakBytes is measured only on Linux.
func PeakBytes(*os.ProcessState) int64 { return 0 }
