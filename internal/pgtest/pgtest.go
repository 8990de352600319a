package pgtest

import (
	"context"
	"sync"
	"testing"
)

var shared = sync.OnceValues(func() (*Server, error) { return Start(context.Background(), Options{}) })

// URL is the address of a new, empty database, on a server that all tests of this binary share. It needs no TestMain.
func URL(tb testing.TB) string {
	tb.Helper()
	server, err := shared()
	if err != nil {
		tb.Fatal(err)
	}
	url, err := server.NewDatabase(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return url
}

// NewServer starts a server for one test alone, which may crash and restart it.
func NewServer(tb testing.TB, options Options) *Server {
	tb.Helper()
	server, err := Start(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := server.Close(); err != nil {
			tb.Error(err)
		}
	})
	return server
}
