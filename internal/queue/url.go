package queue

import (
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// A URLError reports a Redis URL that cannot be used. It quotes no part of the
// URL, since in a malformed one any part may be the password.
type URLError struct{ reason string }

func (e *URLError) Error() string {
	return "the Redis URL " + e.reason +
		": write redis://[USER:PASSWORD@]HOST[:PORT][/DB], the same with rediss:// for TLS, or unix:///PATH[?db=DB]"
}

// CheckURL returns a *URLError if Open would refuse url.
func CheckURL(url string) error {
	_, err := parseURL(url)
	return err
}

func parseURL(raw string) (*redis.Options, error) {
	raw = strings.TrimSpace(raw)
	if reason := whyInvalid(raw); reason != "" {
		return nil, &URLError{reason}
	}
	options, err := redis.ParseURL(raw)
	if err != nil || options.DB < 0 {
		return nil, &URLError{"has a bad database number or option"}
	}

	options.ContextTimeoutEnabled = true
	// Turn retries off. Callers do their own, and a fetch that is sent twice would lose a ticket.
	options.DialerRetries = 1
	if options.MaxRetries == 0 {
		options.MaxRetries = -1
	}
	// These cost round trips on every new connection, for features not used here.
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return options, nil
}

// whyInvalid says what is wrong with a URL, or returns "". It catches mistakes that go-redis would
// accept, or would refuse with an error that quotes the URL.
func whyInvalid(raw string) string {
	if raw == "" {
		return "is empty"
	}
	scheme, _, _ := strings.Cut(strings.ToLower(raw), "://")
	if scheme != "redis" && scheme != "rediss" && scheme != "unix" {
		return "has a missing or unknown scheme"
	}
	u, err := url.Parse(raw)
	if err != nil || strings.Contains(raw, "#") {
		return "is malformed (a password's special characters need percent-encoding)"
	}
	if scheme == "unix" {
		if u.Host != "" || u.Path == "" {
			return "has no absolute socket path"
		}
		return ""
	}
	if u.Hostname() == "" {
		return "has no host"
	}
	if port, _ := strconv.Atoi(u.Port()); u.Port() != "" && (port < 1 || port > math.MaxUint16) {
		return "has a port outside 1 to 65535"
	}
	return ""
}
