package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// errBadURL stands in for a parser's own error, which could quote a password.
var errBadURL = errors.New("not a usable Postgres URL: write postgres://user:password@host:5432/database, " +
	"with special characters in the password percent-encoded")

var (
	// urlParts are a URL's scheme, its user and password, its hosts and database, and its parameters, as pgx divides them.
	urlParts = regexp.MustCompile(`(?s)^([\w+]+)://([^@/]*@)?([^?]*)(.*)`)
	// textParameter is a parameter whose value may well hold an @.
	textParameter = regexp.MustCompile(`[?&](user|password|passfile|host|dbname|options|application_name|ssl\w+)=[^&]*`)
)

// CheckURL reports whether Open could use the URL, without connecting.
func CheckURL(databaseURL string) error {
	_, err := parseURL(databaseURL)
	return err
}

func parseURL(databaseURL string) (*pgxpool.Config, error) {
	if parts := urlParts.FindStringSubmatch(databaseURL); parts != nil {
		scheme, user, place, parameters := parts[1], parts[2], parts[3], textParameter.ReplaceAllString(parts[4], "")
		// A stray @ means that a password has a special character. Errors would quote its pieces as a host or a database.
		strayAt := strings.Contains(place, "@") || user == "" && strings.Contains(place, ":") && strings.Contains(parameters, "@")
		if strayAt || scheme != "postgres" && scheme != "postgresql" {
			return nil, errBadURL
		}
	}
	config, err := pgxpool.ParseConfig(databaseURL)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("a file that the Postgres URL names cannot be read: %w", unreadable)
	}
	if err != nil {
		return nil, errBadURL
	}
	if !strings.Contains(databaseURL, "pool_max_conns") {
		config.MaxConns = max(defaultConnections, config.MinConns, config.MinIdleConns)
	}
	if !strings.Contains(databaseURL, "pool_max_conn_idle_time") {
		config.MaxConnIdleTime = time.Minute
	}
	config.PingTimeout = cmp.Or(config.PingTimeout, connectTimeout)
	adjustConnection(config.ConnConfig, strings.Contains(databaseURL, "target_session_attrs"))
	return config, nil
}

func adjustConnection(config *pgx.ConnConfig, namesTarget bool) {
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	if _, named := config.RuntimeParams["application_name"]; !named {
		config.RuntimeParams["application_name"] = "queens"
	}
	// pgx's other modes are all asked for to avoid named prepared statements. Of those, only this
	// one knows the types of the arguments and also sends a transaction in one piece.
	if config.DefaultQueryExecMode != pgx.QueryExecModeCacheStatement || config.StatementCacheCapacity == 0 {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	config.DescriptionCacheCapacity = cmp.Or(config.DescriptionCacheCapacity, 512)

	otherHost := func(other *pgconn.FallbackConfig) bool { return other.Host != config.Host || other.Port != config.Port }
	if slices.ContainsFunc(config.Fallbacks, otherHost) && config.ValidateConnect == nil && !namesTarget {
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	}
	// A connection that was opened while the database was read-only stays so for good, and must be replaced.
	keepsConnection := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		return err.Code != codeReadOnly && keepsConnection(conn, err)
	}
}
