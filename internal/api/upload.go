package api

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/semaphore"

	"satisfactory/protocol"
)

const (
	// smallUpload is the size that never waits its turn.
	smallUpload = 256 << 10
	// uploadBudget is how many bytes of large uploads are in memory at once. Reading one takes a few times its size.
	uploadBudget = protocol.MaxRequestBytes + 64<<20
)

// uploads makes large bodies wait their turn. Compressed bytes have a budget of their own, because a request that
// holds some goes on to wait for room to inflate them.
type uploads struct{ compressed, plain *semaphore.Weighted }

func newUploads() uploads {
	return uploads{compressed: semaphore.NewWeighted(uploadBudget), plain: semaphore.NewWeighted(uploadBudget)}
}

var errTooLarge = protocol.Errorf(protocol.CodeTooLarge, "a request may be at most %d MiB, once inflated", protocol.MaxRequestBytes>>20)

// read gives a request's body, inflated. Call release, even after an error, once the body has been dealt with.
func (u uploads) read(ctx context.Context, r *http.Request) (body []byte, release func(), err error) {
	switch encoding := strings.ToLower(r.Header.Get("Content-Encoding")); encoding {
	case "", "identity":
		return readWithin(ctx, u.plain, r.Body, r.ContentLength)
	case "gzip":
		return u.inflate(ctx, r)
	default:
		return nil, func() {}, badRequest("a body is sent as it is or with Content-Encoding: gzip, not %.20q", encoding)
	}
}

// inflate measures a body before it keeps any of it, so that one that inflates past the limit costs no memory.
func (u uploads) inflate(ctx context.Context, r *http.Request) (body []byte, release func(), err error) {
	packed, releasePacked, err := readWithin(ctx, u.compressed, r.Body, r.ContentLength)
	defer releasePacked()
	if err != nil {
		return nil, func() {}, err
	}
	var size int64
	inflater, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		size, err = io.Copy(io.Discard, io.LimitReader(inflater, protocol.MaxRequestBytes+1))
	}
	if err == nil {
		err = inflater.Reset(bytes.NewReader(packed))
	}
	if err != nil {
		return nil, func() {}, badRequest("the body is not whole gzip: %v", err)
	}
	return readWithin(ctx, u.plain, inflater, size)
}

// readWithin reads size bytes, or with a size of -1 all that there are, once the budget has room for them.
func readWithin(ctx context.Context, budget *semaphore.Weighted, from io.Reader, size int64) (body []byte, release func(), err error) {
	release = func() {}
	if size > protocol.MaxRequestBytes {
		return nil, release, errTooLarge
	}
	// A body must show that it is large, and that it is coming, before it holds others up.
	body, err = io.ReadAll(io.LimitReader(from, smallUpload))
	if err == nil && len(body) == smallUpload {
		held := size
		if size < 0 {
			held = protocol.MaxRequestBytes
		}
		if err := budget.Acquire(ctx, held); err != nil {
			return nil, release, err
		}
		release = func() { budget.Release(held) }
		whole := bytes.NewBuffer(append(make([]byte, 0, max(size, smallUpload)+bytes.MinRead), body...))
		_, err = whole.ReadFrom(io.LimitReader(from, protocol.MaxRequestBytes+1-smallUpload))
		body = whole.Bytes()
	}
	switch {
	case err != nil:
		return nil, release, badRequest("the body did not arrive whole: %v", err)
	case len(body) > protocol.MaxRequestBytes:
		return nil, release, errTooLarge
	}
	return body, release, nil
}
