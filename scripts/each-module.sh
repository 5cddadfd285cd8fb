#!/bin/sh
# Runs a command in every Go module of the repository. Generators have modules of
# their own, which keep their dependencies out of the product's.
set -eu
cd "$(dirname "$0")/.."

find . -name go.mod -not -path '*/.*' -not -path '*/testdata/*' | sort | while read -r file; do
	module=$(dirname "$file")
	echo "$module: $*"
	(cd "$module" && "$@" </dev/null)
done
