package program

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

var (
	// ourVariable finds the variables that may hold our servers' addresses, passwords or tokens.
	ourVariable = regexp.MustCompile(`^(QUEENS_|PG[A-Z]|POSTGRES_|REDIS)|=.*\b(postgres(ql)?|rediss?)([+-]\w+)?://`)
	// password captures one in a URL, in a string such as user:password@host, or after a key such as password=.
	password     = regexp.MustCompile(`(?i)://[^/:\s]*:(\S+)@|^[\w.-]*:([^/\s]+)@|^jdbc:\S*/(\S+)@|(?:pass|password|passwd|pwd)["']?\s*[=:]\s*(?:'((?:[^'\\]|\\.)*)'|([^\s&;]+))`)
	passwordName = regexp.MustCompile(`^\w*(PASSWORD|PASSWD|_PWD|_PASS)=`)
	// secretName finds the variables whose whole value is a secret.
	secretName = regexp.MustCompile(`TOKEN|PASSW|(AUTH|_PWD|_PASS)$`)
)

// isWithheld reports whether a variable, written as NAME=VALUE, is kept from programs.
func isWithheld(variable string) bool {
	_, value, _ := strings.Cut(variable, "=")
	return ourVariable.MatchString(variable) || passwordName.MatchString(variable) || password.MatchString(value)
}

// redact hides the secrets of the withheld variables. A program runs as the same user, and so can still find them.
func redact(text string) string {
	var secrets []string
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if isWithheld(variable) && secretName.MatchString(name) {
			secrets = append(secrets, strings.TrimSpace(value))
		}
		for _, groups := range password.FindAllStringSubmatch(value, -1) {
			written := strings.Join(groups[1:], "")
			decoded, _ := url.PathUnescape(written) // it is empty if it was not encoded
			secrets = append(secrets, written, decoded)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // a long one may hold a short one
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "xxxxx")
		}
	}
	return text
}
