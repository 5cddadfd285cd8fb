package store

import (
	"crypto/tls"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// keywordSetting is one setting of a connection string that is not a URL.
	keywordSetting = regexp.MustCompile(`(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|((?:[^\s\\]|\\.)*))`)
	backslashed    = regexp.MustCompile(`\\(.)`)
	// pgxSetting matches the settings that mean nothing to other clients.
	pgxSetting = regexp.MustCompile(`^(pool_\w+|default_query_exec_mode|\w+_cache_capacity|servicefile|krbspn)$`)
	// optionSeparator matches what must be escaped in the setting "options".
	optionSeparator = regexp.MustCompile(`[\s\\]`)
)

// ClientURL rewrites a URL that [Open] accepts, so that psql and other clients of libpq connect
// as Open does. It returns the URL with and without its passwords.
func ClientURL(databaseURL string) (withPasswords, without string) {
	user, place, settings := splitURL(databaseURL)
	all := settingsForLibpq(databaseURL, settings)
	public := slices.DeleteFunc(slices.Clone(all), func(setting string) bool { return strings.HasSuffix(nameOf(setting), "password") })
	join := func(user string, settings []string) string {
		// SQLAlchemy, and so pandas, knows only the longer name of the scheme.
		return strings.TrimSuffix("postgresql://"+user+place+"?"+strings.Join(settings, "&"), "?")
	}
	if name, _, hasPassword := strings.Cut(user, ":"); hasPassword {
		return join(user, all), join(name+"@", public)
	}
	return join(user, all), join(user, public)
}

// splitURL also takes keywords and values. Each setting is name=value, escaped as in a URL.
func splitURL(databaseURL string) (user, place string, settings []string) {
	if parts := urlParts.FindStringSubmatch(databaseURL); parts != nil {
		return parts[2], parts[3], strings.Split(strings.TrimPrefix(parts[4], "?"), "&")
	}
	for _, found := range keywordSetting.FindAllStringSubmatch(databaseURL, -1) {
		settings = append(settings, urlSetting(found[1], backslashed.ReplaceAllString(found[2]+found[3], "$1")))
	}
	return "", "/", settings
}

func urlSetting(name, value string) string {
	return name + "=" + strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}

func nameOf(setting string) string {
	escaped, _, _ := strings.Cut(setting, "=")
	name, _ := url.QueryUnescape(escaped)
	return name
}

// settingsForLibpq moves the server's own settings, such as search_path, into "options", and spells out what Open does unasked.
func settingsForLibpq(databaseURL string, given []string) (settings []string) {
	asked, err := pgconn.ParseConfig(databaseURL)
	if err != nil {
		return given
	}
	var options []string
	if own := asked.RuntimeParams["options"]; own != "" {
		options = append(options, own)
	}
	for _, setting := range given {
		name := nameOf(setting)
		value, isForServer := asked.RuntimeParams[name]
		switch {
		case name == "" || name == "options" || pgxSetting.MatchString(name):
		case name == "database":
			settings = append(settings, urlSetting("dbname", asked.Database))
		case isForServer && name != "application_name" && name != "client_encoding":
			options = append(options, "-c", optionSeparator.ReplaceAllString(name+"="+value, `\$0`))
		default:
			settings = append(settings, setting)
		}
	}
	if options != nil {
		settings = append(settings, urlSetting("options", strings.Join(options, " ")))
	}
	if used, err := parseURL(databaseURL); err == nil && asked.ValidateConnect == nil && used.ConnConfig.ValidateConnect != nil {
		settings = append(settings, "target_session_attrs=primary")
	}
	if trustsSystem(asked.TLSConfig) {
		settings = slices.DeleteFunc(settings, func(setting string) bool { return nameOf(setting) == "sslrootcert" })
		settings = append(settings, urlSetting("sslrootcert", systemAuthorities()))
	}
	return settings
}

// trustsSystem reports whether a server's certificate is checked, but against no file that the URL names.
func trustsSystem(config *tls.Config) bool {
	return config != nil && config.RootCAs == nil && (!config.InsecureSkipVerify || config.VerifyPeerCertificate != nil)
}

// systemAuthorities finds their file, since libpq knows the word "system" only from version 16.
func systemAuthorities() string {
	for _, file := range []string{
		os.Getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem",
	} {
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return "system"
}

// PasswordOf returns the password that [Open] would use, or "".
func PasswordOf(databaseURL string) string {
	if config, err := parseURL(databaseURL); err == nil {
		return config.ConnConfig.Password
	}
	return ""
}
