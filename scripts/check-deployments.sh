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
compose() { docker-compose --env-file /dev/null --file deployments/compose/compose.yaml --profile cli --profile web config; }
(export POSTGRES_PASSWORD=a REDIS_PASSWORD=b && compose) >"$scratch/compose.yaml"
published=$(grep -c 'published:' "$scratch/compose.yaml") || fail "Compose publishes no port for the web view"
[ "$(grep -c 'host_ip: 127.0.0.1' "$scratch/compose.yaml")" = "$published" ] || fail "Compose publishes a port beyond loopback"
for password in POSTGRES_PASSWORD REDIS_PASSWORD; do
	if (export POSTGRES_PASSWORD=a REDIS_PASSWORD=b && unset "$password" && compose >/dev/null 2>&1); then
		fail "Compose accepts a missing $password"
	fi
done

echo "kubectl kustomize"
kubectl kustomize deployments/kubernetes >"$scratch/kubernetes.yaml"
for role in scheduler worker serve; do
	grep -q "name: queens-$role\$" "$scratch/kubernetes.yaml" || fail "the kustomization lacks queens-$role"
done

echo "systemd-analyze verify"
for unit in deployments/systemd/*.service; do
	copy=$scratch/$(basename "$unit")
	# systemd wants the program to exist, and only warns of a mistyped setting.
	sed "s|/usr/local/bin/queens|$root/bin/queens|" "$unit" >"$copy"
	if ! warnings=$(systemd-analyze verify --recursive-errors=no "$copy" 2>&1) || [ -n "$warnings" ]; then
		fail "$unit: $warnings"
	fi
done
