package local

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"syscall"
)

// SearchPathVariable names the environment variable that lists the only folders
// in which to look for the servers' programs.
const SearchPathVariable = "QUEENS_SERVER_PATH"

// OldestPostgres is the oldest major version of Postgres that queens works with.
const OldestPostgres = 14

const (
	anyVersion = 0

	waysToInstall = `run "make bootstrap" or "` + installHint + `", or set ` + SearchPathVariable + ` to its folder`
)

var (
	// OldestRedis is the oldest major and minor version of Redis that queens works with.
	OldestRedis = []int{6, 2}

	// versionPattern matches "(PostgreSQL) 15.4", "(PostgreSQL) 18beta1" and "v=7.0.15".
	versionPattern = regexp.MustCompile(`(?:\(PostgreSQL\) |v=)(\d+)(?:\.(\d+))?`)

	// packageFolders are where package managers put servers that are not on PATH.
	packageFolders = []string{
		"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/usr/bin",
		"/opt/homebrew/opt/postgresql@*/bin", "/opt/homebrew/bin",
		"/usr/local/opt/postgresql@*/bin", "/usr/local/bin",
	}
)

// FindPostgres returns the folder of the Postgres that a new cluster would use.
func FindPostgres(ctx context.Context) (string, error) {
	owner, err := postgresUser("")
	if err != nil {
		return "", err
	}
	return findPostgres(ctx, owner, anyVersion, "")
}

// findPostgres returns the folder of a Postgres that owner can run. It has the given major version,
// which the cluster in data needs, or is the newest if major is anyVersion.
func findPostgres(ctx context.Context, owner *syscall.Credential, major int, data string) (string, error) {
	installed := map[int]string{}
	for _, folder := range searchPath() {
		if _, err := exec.LookPath(filepath.Join(folder, "initdb")); err != nil {
			continue
		}
		version := programVersion(ctx, filepath.Join(folder, "postgres"), owner)
		if version == nil || version[0] < OldestPostgres || installed[version[0]] != "" {
			continue
		}
		if version[0] == major {
			return folder, nil
		}
		installed[version[0]] = folder
	}
	if major != anyVersion {
		return "", fmt.Errorf("%q was made by Postgres %d, which was not found: to keep your data, install that very version (%s) "+
			"or list its folder and Redis's in %s; to start with an empty database, move that folder aside",
			data, major, fmt.Sprintf(installVersionHint, major), SearchPathVariable)
	}
	if len(installed) == 0 {
		return "", fmt.Errorf("Postgres %d or newer was not found: %s", OldestPostgres, waysToInstall)
	}
	return installed[slices.Max(slices.Collect(maps.Keys(installed)))], nil
}

// FindRedis returns the Redis or Valkey program that local mode would use.
func FindRedis(ctx context.Context) (string, error) {
	for _, folder := range searchPath() {
		for _, name := range []string{"redis-server", "valkey-server"} {
			// Do not resolve links: Redis behaves differently depending on the name that it is run under.
			program := filepath.Join(folder, name)
			if slices.Compare(programVersion(ctx, program, nil), OldestRedis) >= 0 {
				return program, nil
			}
		}
	}
	return "", fmt.Errorf("Redis %d.%d or newer was not found: %s", OldestRedis[0], OldestRedis[1], waysToInstall)
}

// programVersion returns a server's major and minor version, or nil if user
// cannot run it.
func programVersion(ctx context.Context, program string, user *syscall.Credential) []int {
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.Dir, cmd.Env = "/", childEnv
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: user}
	out, err := cmd.Output()
	match := versionPattern.FindStringSubmatch(string(out))
	if err != nil || match == nil {
		return nil
	}
	major, _ := strconv.Atoi(match[1])
	minor, _ := strconv.Atoi(match[2])
	return []int{major, minor}
}

// searchPath returns the folders that may hold the servers, best first.
func searchPath() []string {
	folders := filepath.SplitList(os.Getenv(SearchPathVariable))
	if len(folders) > 0 {
		for i, folder := range folders {
			folders[i], _ = filepath.Abs(folder)
		}
	} else {
		folders = usualFolders()
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

func usualFolders() []string {
	// The first two are where scripts/bootstrap.sh installs, for a user and for root.
	folders := []string{
		filepath.Join(os.Getenv("HOME"), ".local/share/queens-servers/bin"),
		"/opt/queens-servers/bin",
	}
	folders = append(folders, filepath.SplitList(os.Getenv("PATH"))...)
	folders = append(folders, filepath.Join(os.Getenv("CONDA_PREFIX"), "bin"))
	for _, pattern := range packageFolders {
		matches, _ := filepath.Glob(pattern) // Fails only on a malformed pattern.
		folders = append(folders, matches...)
	}
	return folders
}
