package pgtest

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

func run(t *testing.T, url, sql string) (rows int64) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	tag, err := conn.Exec(t.Context(), sql)
	if err != nil {
		t.Fatal(err)
	}
	return tag.RowsAffected()
}

func TestEachDatabaseStartsEmpty(t *testing.T) {
	t.Parallel()
	run(t, URL(t), "CREATE TABLE mine ()")
	if n := run(t, URL(t), "SELECT FROM pg_tables WHERE tablename = 'mine'"); n != 0 {
		t.Errorf("the second database sees %d tables of the first", n)
	}
}

func TestCommitsSurviveACrash(t *testing.T) {
	t.Parallel()
	server := NewServer(t, Options{TCP: true, Fsync: true})
	run(t, server.URL(), "CREATE TABLE kept AS SELECT 1")
	if err := server.Crash(); err != nil {
		t.Fatal(err)
	}
	if _, err := pgx.Connect(t.Context(), server.URL()); err == nil {
		t.Fatal("a crashed server took a connection")
	}
	if err := server.Restart(t.Context()); err != nil {
		t.Fatal(err)
	}
	if n := run(t, server.URLVia(server.Addr()), "SELECT FROM kept"); n != 1 {
		t.Errorf("%d rows after the restart, want 1", n)
	}
}
