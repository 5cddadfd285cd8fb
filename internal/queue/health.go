package queue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	checkTimeout = 5 * time.Second
	probeTimeout = 2 * time.Second
)

// oldestVersion is the first Redis whose ZRANGE has BYSCORE, which asynq's scripts use.
var oldestVersion = []int{6, 2}

// Check returns the version of a Redis that answers and can hold the queues safely. If this user may
// not run INFO, the server is assumed to be suitable and its version is "unknown".
func (b *Broker) Check(ctx context.Context) (version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	info, err := b.client.Info(ctx).Result()
	if redis.IsPermissionError(err) || redis.HasErrorPrefix(err, "unknown command") {
		return "unknown", b.explain(b.client.Ping(ctx).Err())
	}
	if redis.HasErrorPrefix(err, noSuchDatabase) && b.inClusterMode(ctx) {
		return "", errCluster
	}
	if err != nil {
		return "", b.explain(err)
	}
	return checkInfo(info)
}

// inClusterMode connects to database 0, which every server has. In cluster mode, Valkey 9 refuses
// the other databases without saying why.
func (b *Broker) inClusterMode(ctx context.Context) bool {
	server, fixed := b.endpoint.(fixedServer)
	if !fixed {
		return false
	}
	server.options.DB = 0
	client := server.newClient()
	defer func() { _ = client.Close() }()
	_, err := checkInfo(client.Info(ctx).Val())
	return errors.Is(err, errCluster)
}

// checkInfo returns the version from a reply to INFO, and an error if that server is unsuitable.
func checkInfo(info string) (version string, err error) {
	fields := map[string]string{}
	for line := range strings.Lines(info) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		fields[name] = value
	}
	version = fields["redis_version"]
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // An unreadable version counts as old.
	if valkey := fields["valkey_version"]; valkey != "" {
		version = valkey + " (Valkey)"
	}

	switch policy := fields["maxmemory_policy"]; {
	case slices.Compare([]int{major, minor}, oldestVersion) < 0:
		return version, fmt.Errorf("Redis %s is too old: upgrade it to %d.%d or newer", version, oldestVersion[0], oldestVersion[1])
	case fields["cluster_enabled"] == "1":
		return version, errCluster
	case policy != "" && policy != "noeviction":
		return version, fmt.Errorf("Redis is set to evict keys (%s), which corrupts queues: set its maxmemory-policy to noeviction", policy)
	}
	return version, nil
}

// Probe finds out within two seconds whether Redis can take tickets. It writes a key, because a
// full or read-only server still answers PING.
func (b *Broker) Probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return b.explain(b.client.Set(ctx, b.namespace()+"probe", "", time.Second).Err())
}
