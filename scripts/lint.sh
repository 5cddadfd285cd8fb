#!/bin/sh
# Runs go vet and golangci-lint on every module, tests and tagged files included.
# The linter is installed under .tools if PATH lacks the right version.
set -eu
cd "$(dirname "$0")/.."
root=$PWD

version=2.12.2
prefix=$root/.tools/golangci-lint-$version
PATH=$prefix/bin:$PATH
# Cached findings name their checkout's files, and lose their nolint lines if it is removed.
export GOLANGCI_LINT_CACHE="$root/.tools/lint-cache"

if ! golangci-lint version 2>/dev/null | grep -qF "version $version "; then
	echo "lint: installing golangci-lint $version in $prefix" >&2
	# A ready-made build takes seconds, and compiling one minutes.
	if ! { command -v micromamba >/dev/null &&
		micromamba create -qy -p "$prefix" --override-channels -c conda-forge "golangci-lint=$version"; }; then
		GOBIN=$prefix/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	fi
	hash -r
fi

scripts/each-module.sh go vet -tags bench ./...
scripts/each-module.sh golangci-lint run --allow-parallel-runners --config "$root/.golangci.yml" ./...
