// Package migrations holds the schema as numbered SQL files. It serves the
// queens command alone.
//
// A released file is never edited. A new file that older binaries cannot work
// beside must also raise installation.oldest_compatible to its own number.
//
// A file that alters a table begins by setting lock_timeout. While it waits for a lock, as it would
// behind a backup, everybody else waits behind it. If it gives up, it is tried again a little later.
package migrations

import "embed"

// Files are the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS
