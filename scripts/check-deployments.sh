#!/bin/sh
# Has Compose, kustomize and systemd read the files in deployments/. It starts
# nothing. Tools that PATH lacks are installed under .tools with micromamba.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
prefix=$root/.tools/deployments
PATH=$prefix/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
	echo "check-deployments: $*" >&2
	exit 1
}

if ! command -v docker-compose >/dev/null || ! command -v kubectl >/dev/null; then
	command -v micromamba >/dev/null || fail "install docker-compose and kubectl, or micromamba to fetch them"
	micromamba create -qy -p "$prefix" --override-channels -c conda-forge docker-compose kubernetes-client
	hash -r
fi
command -v systemd-analyze >/dev/null || fail "install systemd, for its systemd-analyze"

echo "docker-compose config"
compose() { docker-compose --env-file /dev/null --file deployments/compose/compose.yaml --profile cli config --quiet; }
(export POSTGRES_PASSWORD=a REDIS_PASSWORD=b && compose)
for password in POSTGRES_PASSWORD REDIS_PASSWORD; do
	if (export POSTGRES_PASSWORD=a REDIS_PASSWORD=b && unset "$password" && compose 2>/dev/null); then
		fail "Compose accepts a missing $password"
	fi
done

echo "kubectl kustomize"
kubectl kustomize deployments/kubernetes >/dev/null

echo "systemd-analyze verify"
for unit in deployments/systemd/*.service; do
	copy=$scratch/$(basename "$unit")
	# systemd wants the program to exist, and only warns of a mistyped setting.
	sed "s|/usr/local/bin/queens|$root/bin/queens|" "$unit" >"$copy"
	if ! warnings=$(systemd-analyze verify --recursive-errors=no "$copy" 2>&1) || [ -n "$warnings" ]; then
		fail "$unit: $warnings"
	fi
done
