// Package migrations holds the database's schema as numbered SQL files. They run with sat as the search path. A
// migration adds and does not take away; one that older binaries cannot live with raises schema_info.oldest_binary to
// its own number.
package migrations

import (
	"embed"
	"io/fs"
)

// Files are the migrations, numbered from 1 with no gap.
//
//go:embed *.sql
var Files embed.FS

// Latest is the number of the last migration that this binary has.
func Latest() int64 {
	names, _ := fs.Glob(Files, "*.sql") // only a malformed pattern fails
	return int64(len(names))
}
