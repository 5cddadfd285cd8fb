package store

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	// keywordSetting is one setting of a connection string that is not a URL.
	keywordSetting = regexp.MustCompile(`(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|((?:[^\s\\]|\\.)*))`)
	backslashed    = regexp.MustCompile(`\\(.)`)
	// pgxSetting matches the settings that other clients would refuse.
	pgxSetting = regexp.MustCompile(`^(pool_\w+|default_query_exec_mode|\w+_cache_capacity)$`)
)

// ClientURL rewrites a URL that [Open] accepts for psql and other clients. It returns the URL with and without its passwords.
func ClientURL(databaseURL string) (withPasswords, without string) {
	parts := urlParts.FindStringSubmatch(databaseURL)
	if parts == nil {
		var settings []string
		for _, setting := range keywordSetting.FindAllStringSubmatch(databaseURL, -1) {
			value := url.QueryEscape(backslashed.ReplaceAllString(setting[2]+setting[3], "$1"))
			settings = append(settings, setting[1]+"="+strings.ReplaceAll(value, "+", "%20"))
		}
		parts = []string{"", "", "", "/", strings.Join(settings, "&")}
	}
	user, place := parts[2], parts[3]
	var all, public []string
	for setting := range strings.SplitSeq(strings.TrimPrefix(parts[4], "?"), "&") {
		escaped, _, _ := strings.Cut(setting, "=")
		if name, _ := url.QueryUnescape(escaped); name != "" && !pgxSetting.MatchString(name) {
			all = append(all, setting)
			if !strings.HasSuffix(name, "password") {
				public = append(public, setting)
			}
		}
	}
	join := func(user string, settings []string) string {
		// SQLAlchemy, and so pandas, knows only the longer name of the scheme.
		return strings.TrimSuffix("postgresql://"+user+place+"?"+strings.Join(settings, "&"), "?")
	}
	if name, _, hasPassword := strings.Cut(user, ":"); hasPassword {
		return join(user, all), join(name+"@", public)
	}
	return join(user, all), join(user, public)
}

// PasswordOf returns the password that [Open] would use, or "".
func PasswordOf(databaseURL string) string {
	if config, err := parseURL(databaseURL); err == nil {
		return config.ConnConfig.Password
	}
	return ""
}
