package queue

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const urlForms = "write redis://[USER:PASSWORD@]HOST[:PORT][/DB], the same with rediss:// for TLS, unix:///PATH[?db=DB], " +
	"or redis+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]/MASTER[/DB]"

// badURL reports a Redis URL that cannot be used. It quotes no part of the
// URL, since in a malformed one any part may be the password.
func badURL(reason, remedy string) error {
	return errors.New("the Redis URL " + reason + ": " + remedy)
}

var (
	errMalformedURL = badURL("is malformed (a password's special characters need percent-encoding)", urlForms)
	errBadOption    = badURL("has a bad database number or option", urlForms)
)

// CheckURL returns an error if Open would refuse url.
func CheckURL(url string) error {
	_, err := parseURL(url)
	return err
}

// An endpoint is the Redis that a URL names.
type endpoint interface {
	newClient() *redis.Client
	// String names it in a message, with no password.
	String() string
	passwords() []string
}

// A fixedServer is a Redis at one address.
type fixedServer struct{ options redis.Options }

func (s fixedServer) newClient() *redis.Client { return redis.NewClient(&s.options) }
func (s fixedServer) String() string           { return "Redis at " + s.options.Addr }
func (s fixedServer) passwords() []string      { return []string{s.options.Password} }

func parseURL(raw string) (endpoint, error) {
	raw = strings.TrimSpace(raw)
	if raw == "" {
		return nil, badURL("is empty", urlForms)
	}
	switch scheme, _, _ := strings.Cut(strings.ToLower(raw), "://"); scheme {
	case "redis", "rediss", "unix":
		return parseServerURL(raw)
	case "redis" + sentinelSuffix, "rediss" + sentinelSuffix:
		return parseSentinelURL(raw)
	default:
		return nil, badURL("has a missing or unknown scheme", urlForms)
	}
}

func parseServerURL(raw string) (endpoint, error) {
	u, err := parseStrictly(raw)
	if err != nil {
		return nil, err
	}
	authority := takeOption(u, authorityOption)
	options, err := redis.ParseURL(u.String())
	if err != nil || options.DB < 0 {
		return nil, errBadOption
	}
	if err := trustOnly(authority, options.TLSConfig); err != nil {
		return nil, err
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
	return fixedServer{*options}, nil
}

// parseStrictly catches mistakes that go-redis would accept, or would refuse with an error that quotes the URL.
func parseStrictly(raw string) (*url.URL, error) {
	u, err := url.Parse(raw)
	if err != nil || strings.Contains(raw, "#") {
		return nil, errMalformedURL
	}
	if u.Scheme == "unix" {
		if u.Host != "" || u.Path == "" {
			return nil, badURL("has no absolute socket path", urlForms)
		}
		return u, nil
	}
	if u.Hostname() == "" {
		return nil, badURL("has no host", urlForms)
	}
	if port, _ := strconv.Atoi(u.Port()); u.Port() != "" && (port < 1 || port > math.MaxUint16) {
		return nil, badURL("has a port outside 1 to 65535", urlForms)
	}
	return u, nil
}

// takeOption removes an option that go-redis does not know, and returns its value.
func takeOption(u *url.URL, name string) string {
	query := u.Query()
	value := query.Get(name)
	query.Del(name)
	u.RawQuery = query.Encode()
	return value
}

// authorityOption names a file of the certificate authorities to trust, as it does in a Postgres URL.
// SSL_CERT_FILE is not enough, because Go ignores it on macOS.
const authorityOption = "sslrootcert"

// trustOnly makes config trust the authorities in a file in place of the system's, if a file is named.
func trustOnly(file string, config *tls.Config) error {
	if file == "" {
		return nil
	}
	if config == nil {
		return badURL("has "+authorityOption+" but no TLS", "begin it with rediss")
	}
	const remedy = "name a PEM file with the certificate of the authority that signed the server's"
	text, err := os.ReadFile(file)
	if err != nil {
		// The cause is unwrapped to leave out the path, which is part of the URL.
		return badURL(fmt.Sprintf("has an %s that cannot be read (%v)", authorityOption, errors.Unwrap(err)), remedy)
	}
	config.RootCAs = x509.NewCertPool()
	if !config.RootCAs.AppendCertsFromPEM(text) {
		return badURL("has an "+authorityOption+" with no certificate in it", remedy)
	}
	return nil
}
