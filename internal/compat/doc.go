// Package compat tests that what worked with a release still works, and that
// what a release stored still reads the same. Its tests drive the built command.
//
// A probe is one line that asks something of the command, its web server or its
// SQL views. A fact is one thing that the answer holds, such as a flag, a field's
// type or a stored value. Each release has a folder in testdata, with a database
// that it filled and the facts that it gave. Today's command must give every one
// of those facts, and may give more.
//
// A release's folder is never edited. To record a new one, add what is new in it
// to testdata/fill.txt and testdata/probes.txt, run `make build` in a clean
// checkout of the release, and then, with pg_dump on PATH:
//
//	go test ./internal/compat -run TestRecord -record v2 -checkout /path/to/checkout
package compat
