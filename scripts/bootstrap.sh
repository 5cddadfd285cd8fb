#!/bin/sh
# Installs whichever of Postgres and Redis local mode cannot find, with the first
# package manager that can supply it. See docs/local-mode.md.
set -eu
cd "$(dirname "$0")/.."

# A data folder works with one major version only, so a reinstall must not drift.
postgres_major=17

say() { echo "bootstrap: $*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
is_root() { [ "$(id -u)" = 0 ]; }

run() {
	say "running: $*"
	"$@"
}

as_root() {
	if is_root; then run "$@"; else run sudo "$@"; fi
}

# missing POSTGRES REDIS prints those of its arguments whose server is not found.
missing() {
	.tools/findserver postgres >/dev/null 2>&1 || echo "$1"
	.tools/findserver redis >/dev/null 2>&1 || echo "$2"
}

# Each installer fails if it does not apply. The lists of packages are meant to split.

# shellcheck disable=SC2046
system_packages() {
	is_root || have sudo || return 1
	if have apt-get; then
		say "these packages may also start system services on ports 5432 and 6379; queens does not use those"
		as_root apt-get update -q &&
			as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $(missing postgresql redis-server)
	else
		have dnf && as_root dnf install -y $(missing postgresql-server valkey)
	fi
}

# shellcheck disable=SC2046
conda_packages() {
	have micromamba || return 1
	# internal/local looks in these two. Root's Postgres runs as another user, who
	# could not enter root's home.
	prefix=$HOME/.local/share/queens-servers
	if is_root; then prefix=/opt/queens-servers; fi
	action=create
	if [ -d "$prefix/conda-meta" ]; then action=install; fi
	(
		umask 022
		run micromamba "$action" -qy -p "$prefix" --override-channels -c conda-forge \
			$(missing "postgresql=$postgres_major" valkey-server)
	)
}

# shellcheck disable=SC2046
brew_packages() {
	have brew && ! is_root && run brew install $(missing "postgresql@$postgres_major" redis)
}

if ! have go; then
	say "Go is not on PATH: install Go 1.26 or newer"
	exit 1
fi
go build -buildvcs=false -o .tools/findserver ./scripts/findserver

# An ordinary user is asked for a password only as the last resort.
installers="conda_packages brew_packages system_packages"
if is_root; then installers="system_packages conda_packages"; fi

if [ -n "${QUEENS_SERVER_PATH:-}" ] && [ -n "$(missing postgres redis)" ]; then
	say "QUEENS_SERVER_PATH lacks a server, and would hide one installed now: correct it or unset it"
	exit 1
fi
for installer in $installers; do
	[ -n "$(missing postgres redis)" ] || exit 0
	"$installer" || true
done
[ -n "$(missing postgres redis)" ] || exit 0

if have apt-get; then
	command="apt-get install $(missing postgresql redis-server | xargs)"
elif have dnf; then
	command="dnf install $(missing postgresql-server valkey | xargs)"
else
	command="brew install $(missing "postgresql@$postgres_major" redis | xargs)"
fi
say "could not install $(missing "Postgres 14+" "Redis 6.2+" | xargs): have an administrator run \"$command\", or put micromamba on PATH and try again"
exit 1
