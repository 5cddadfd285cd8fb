#!/bin/sh
# Checks the named platforms' archives in dist/. Then installs queens as users do,
# from an archive and from a clone, and runs a batch with each, away from the checkout.
# On another CPU, the linux/arm64 binary runs under qemu-user-static, if that is installed.
set -eu
: "${1:?name the platforms, such as linux/amd64}"
cd "$(dirname "$0")/.."
root=$PWD
commit=$(git rev-parse HEAD)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# For root, Postgres runs as another user, who must reach its data.
chmod go+x "$scratch"

fail() {
	echo "check-release: $*" >&2
	exit 1
}

# count runs a batch with each method of the command in its arguments.
count() {
	"$@" version --format json | grep -qF "\"$commit\"" || fail "$* does not name commit $commit"
	batch=$("$@" run -n 8 -m all --format json) || fail "$* failed its batch: $batch"
	echo "$batch" | grep -q '"solutions": *"92"' || fail "$* did not count 92 solutions: $batch"
	"$@" version
}

# count_emulated runs the binary $2 under qemu. That cannot start a copy of itself
# as local mode's supervisor, so the native binary $1 keeps the servers running.
count_emulated() (
	"$1" scheduler --log-level error &
	trap 'kill $! && wait' EXIT
	"$1" status >/dev/null
	count qemu-aarch64-static "$2"
)

# try runs batches with the binary in the folder $1, and with the arm64 binary $2 if there is one.
try() (
	unset QUEENS_DATABASE_URL QUEENS_REDIS_URL
	export QUEENS_HOME="$1.home" QUEENS_LINGER=1s
	mkdir "$1.empty"
	cd "$1.empty"
	count "$1/queens"
	[ -z "${2-}" ] || count_emulated "$1/queens" "$2"
	[ -z "$(ls -A)" ] || fail "$1/queens left files in its working folder"
	# The home can go only once its servers have stopped.
	for _ in $(seq 60); do
		[ -e "$QUEENS_HOME/servers/pg/data/postmaster.pid" ] || return 0
		sleep 1
	done
	fail "the servers in $QUEENS_HOME still run"
)

(cd dist && if command -v sha256sum >/dev/null; then sha256sum -c SHA256SUMS; else shasum -a 256 -c SHA256SUMS; fi)

for platform; do
	os=${platform%/*} arch=${platform#*/}
	folder=$scratch/$os-$arch
	mkdir "$folder"
	tar -C "$folder" --strip-components=1 -xzf dist/queens-*-"$os-$arch.tar.gz"
	for file in README.md LICENSE completions/queens.bash completions/queens.fish completions/_queens; do
		[ -s "$folder/$file" ] || fail "the $os-$arch archive lacks $file"
	done
	for setting in "GOOS=$os" "GOARCH=${arch%-gpu}" "vcs.revision=$commit" vcs.modified=false; do
		go version -m "$folder/queens" | grep -qF "$setting" || fail "the $os-$arch binary lacks $setting"
	done
	# Only a binary that links purego can load OpenCL, and only one that does not is static.
	case $arch,$(go version -m "$folder/queens" | grep -c ebitengine/purego || true) in
	*-gpu,0) fail "the $os-$arch binary has no GPU support" ;;
	*-gpu,* | *,0) ;;
	*) fail "the $os-$arch binary is not static" ;;
	esac
done
host=$(go env GOHOSTOS)-$(go env GOHOSTARCH) emulated=
if [ "$host" != linux-arm64 ] && [ -d "$scratch/linux-arm64" ]; then
	if command -v qemu-aarch64-static >/dev/null; then
		emulated=$scratch/linux-arm64/queens
	else
		echo "check-release: the linux/arm64 binary is not run, since qemu-user-static is not installed" >&2
	fi
fi
try "$scratch/$host" "$emulated"

git -c advice.detachedHead=false clone --quiet "file://$root" "$scratch/clone"
# -buildvcs=auto is Go's default, restated in case GOFLAGS turns it off.
(cd "$scratch/clone" && GOBIN=$scratch/installed go install -buildvcs=auto ./cmd/queens)
rm -rf "$scratch/clone"
try "$scratch/installed"
