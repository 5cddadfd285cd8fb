#!/bin/sh
# Builds an archive of the commit that is checked out for each platform named,
# and their checksums, in dist/. A platform such as linux/amd64-gpu gets GPU support.
set -eu
: "${1:?name the platforms, such as linux/amd64}"
cd "$(dirname "$0")/.."
dist=$PWD/dist

if [ -n "$(git status --porcelain)" ]; then
	echo "dist: uncommitted changes are left out" >&2
fi
version=$(git describe --tags --always --abbrev=12)

# A clone keeps stray files out, and gets the commit stamped on the binary, which
# Go does not do in a linked worktree.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git -c advice.detachedHead=false clone --quiet . "$scratch/source"
cd "$scratch/source"

build() { CGO_ENABLED=0 go build -trimpath -buildvcs=true -ldflags='-s -w' -tags="${2:-}" -o "$1" ./cmd/queens; }

common=$scratch/common
mkdir -p "$common/completions" "$scratch/dist"
cp -R README.md CHANGELOG.md LICENSE docs examples "$common"
mkdir "$common/deployments"
cp -R deployments/queens.env.example deployments/systemd deployments/slurm "$common/deployments"
build "$scratch/queens"
"$scratch/queens" completion bash >"$common/completions/queens.bash"
"$scratch/queens" completion fish >"$common/completions/queens.fish"
"$scratch/queens" completion zsh >"$common/completions/_queens"

for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=queens-$version-$os-$arch
	cp -R "$common" "$scratch/$name"
	(
		export GOOS=$os GOARCH=${arch%-gpu}
		case $arch in
		*-gpu) build "$scratch/$name/queens" gpu ;;
		*) build "$scratch/$name/queens" ;;
		esac
	)
	chmod -R u=rwX,go=rX "$scratch/$name"
	tar -C "$scratch" --owner=0 --group=0 --numeric-owner -czf "$scratch/dist/$name.tar.gz" "$name"
	echo "dist/$name.tar.gz"
done

cd "$scratch/dist"
if command -v sha256sum >/dev/null; then
	sha256sum -- *.tar.gz
else
	shasum -a 256 -- *.tar.gz
fi >SHA256SUMS
rm -rf "$dist"
mv "$scratch/dist" "$dist"
