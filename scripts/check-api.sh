#!/bin/sh
# Fails if a public Go package has changed in a way that could break a program written
# against a release. Each release is kept as source, since Go's export data changes
# format between toolchains. apidiff is installed under .tools, outside every go.mod.
set -eu
cd "$(dirname "$0")/.."

version=v0.0.0-20261121134650-e1094eeca1b5
prefix=$PWD/.tools/apidiff-$version
if [ ! -x "$prefix/apidiff" ]; then
	echo "check-api: installing apidiff in $prefix" >&2
	GOBIN=$prefix go install "golang.org/x/exp/cmd/apidiff@$version"
fi

# With the flags of `make build`, its compiled packages are reused.
GOFLAGS="$(go env GOFLAGS) -trimpath"
export GOFLAGS CGO_ENABLED=0

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
status=0
for archive in internal/compat/testdata/v*/packages.tar.gz; do
	release=$(basename "$(dirname "$archive")")
	mkdir "$scratch/$release"
	tar -xzf "$archive" -C "$scratch/$release"
	for package in solver store store/storetest migrations; do
		(cd "$scratch/$release" && "$prefix/apidiff" -w "$scratch/released" "./$package")
		# apidiff exits 0 whatever it finds.
		changes=$("$prefix/apidiff" -incompatible "$scratch/released" "./$package")
		if [ -n "$changes" ]; then
			printf 'check-api: %s is incompatible with release %s:\n%s\n' "$package" "$release" "$changes" >&2
			status=1
		fi
	done
done
exit $status
