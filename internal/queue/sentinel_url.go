package queue

import (
	"cmp"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	sentinelSuffix      = "+sentinel"
	defaultSentinelPort = "26379"

	// sentinelReadTimeout must be well under the 5 s that go-redis allows for a dial, which includes
	// asking the sentinel that it last used. Only if that gives up first does it turn to the others.
	sentinelReadTimeout = 2 * time.Second
)

var (
	// sentinelURL captures the scheme, the user with its @, the hosts, the master, and the database with the options.
	sentinelURL = regexp.MustCompile(`^(?i:(rediss?)\+sentinel)://([^/?]*@)?([^/?]*)/?([^/?]*)(.*)$`)

	// Hosts and the master's name appear in messages, so these admit nothing of a misplaced password.
	sentinelHost = regexp.MustCompile(`^[\w.:%\[\]-]*$`)
	masterName   = regexp.MustCompile(`^[\w.-]+$`)

	// refusedOptions are those of go-redis that the URL says in another way, or that would use a replica.
	refusedOptions = []string{"addr", "master_name", "username", "password", "replica_only", "route_by_latency", "route_randomly"}
)

// parseSentinelURL reads
//
//	redis[s]+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]/MASTER[/DB][?OPTIONS]
//
// The user and password are the master's, as in every other Redis URL. In the URL that go-redis
// reads they would be the sentinels', so it is given only the database and the options.
func parseSentinelURL(raw string) (endpoint, error) {
	parts := sentinelURL.FindStringSubmatch(raw)
	if parts == nil {
		return nil, errMalformedURL
	}
	scheme, user, hosts, master, rest := parts[1], parts[2], parts[3], parts[4], parts[5]
	var (
		u         *url.URL
		addresses []string
		err       error
	)
	for host := range strings.SplitSeq(hosts, ",") {
		if !sentinelHost.MatchString(host) {
			return nil, errMalformedURL
		}
		u, err = parseStrictly(scheme + "://" + user + host + rest)
		if err != nil {
			return nil, err
		}
		addresses = append(addresses, net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), defaultSentinelPort)))
	}
	if !masterName.MatchString(master) {
		return nil, badURL("has no master's name of letters, digits, '.', '_' or '-' after its hosts", urlForms)
	}
	options, err := failoverOptions(u)
	if err != nil {
		return nil, err
	}
	options.MasterName, options.SentinelAddrs = master, addresses
	return watchedMaster{*options}, nil
}

// failoverOptions reads all but the hosts and the master's name.
func failoverOptions(u *url.URL) (*redis.FailoverOptions, error) {
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errMalformedURL
	}
	if slices.ContainsFunc(refusedOptions, query.Has) {
		return nil, errBadOption
	}
	sentinelUser, sentinelPassword := takeOption(u, "sentinel_username"), takeOption(u, "sentinel_password")
	authority := takeOption(u, authorityOption)
	options, err := redis.ParseFailoverURL(u.String())
	if err != nil {
		return nil, errBadOption
	}
	options.Username, options.Password = options.SentinelUsername, options.SentinelPassword
	options.SentinelUsername, options.SentinelPassword = sentinelUser, sentinelPassword
	if options.TLSConfig != nil {
		options.TLSConfig.ServerName = "" // Check each server against its own name, not against one sentinel's.
	}
	if err := trustOnly(authority, options.TLSConfig); err != nil {
		return nil, err
	}

	options.ReadTimeout = cmp.Or(options.ReadTimeout, sentinelReadTimeout)
	// parseServerURL gives the reasons for these.
	options.ContextTimeoutEnabled, options.DisableIdentity = true, true
	options.DialerRetries, options.MaxRetries = 1, cmp.Or(options.MaxRetries, -1)
	return options, nil
}
