package api

import (
	"bytes"
	"testing"
	"testing/synctest"

	"golang.org/x/sync/semaphore"
)

func TestLargeUploadsWaitTheirTurnAndSmallOnesDoNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := semaphore.NewWeighted(3 * smallUpload)
		upload := func(size int) func() {
			body, release, err := readWithin(t.Context(), budget, bytes.NewReader(make([]byte, size)), int64(size))
			if err != nil || len(body) != size {
				t.Errorf("read %d of %d bytes: %v", len(body), size, err)
			}
			return release
		}
		first, second := upload(2*smallUpload), make(chan func(), 1)
		go func() { second <- upload(2 * smallUpload) }()
		upload(smallUpload - 1)()
		if synctest.Wait(); len(second) > 0 {
			t.Fatal("two large uploads were in memory at once")
		}
		first()
		(<-second)()
		if !budget.TryAcquire(3 * smallUpload) {
			t.Error("some of the budget was not given back")
		}
	})
}
