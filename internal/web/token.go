package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/netip"
	"regexp"
	"sync"
	"time"
)

const (
	shortestToken = 16
	// fewestSteps is how many different steps a token must take from one character to the next.
	fewestSteps     = 10
	guessesAMinute  = 10
	exampleOfSecret = "`openssl rand -hex 16`"
)

var wordsOrCommand = regexp.MustCompile(`^[a-z_. -]{0,27}$|^\$\(.*\)$|openssl`)

// isGuessable is true of a token that is short, or is made of runs or repeats, like 1234567890123456 or passwordpassword.
// So is a word or a few, and a command that was meant to make a token.
func isGuessable(token string) bool {
	characters := []rune(token)
	steps := map[rune]bool{}
	for i := 1; i < len(characters); i++ {
		steps[characters[i]-characters[i-1]] = true
	}
	return len(characters) < shortestToken || len(steps) < fewestSteps || wordsOrCommand.MatchString(token)
}

var (
	errNoToken        = refusal{http.StatusUnauthorized, "send the server's " + TokenVariable + " in the header `Authorization: Bearer TOKEN`"}
	errTooManyGuesses = refusal{http.StatusTooManyRequests, "too many wrong tokens came from your address: wait a minute, and try again"}
)

// A guessLimit holds the wrong secrets that each client has sent in this minute.
// The same one counts once, so that a script with an old token locks nobody out.
type guessLimit struct {
	mu    sync.Mutex
	since time.Time
	wrong map[string]map[[sha256.Size]byte]bool
}

// check compares a client's secret with the right one, unless the client has used up its guesses.
func (g *guessLimit) check(client, given, right string, now time.Time) error {
	// Comparing hashes takes a time that reveals nothing, not even a length.
	givenHash, rightHash := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(right))
	g.mu.Lock()
	defer g.mu.Unlock()
	if now.Sub(g.since) >= time.Minute {
		g.since, g.wrong = now, map[string]map[[sha256.Size]byte]bool{}
	}
	if len(g.wrong[client]) >= guessesAMinute {
		return errTooManyGuesses
	}
	if hmac.Equal(givenHash[:], rightHash[:]) {
		return nil
	}
	if g.wrong[client] == nil {
		g.wrong[client] = map[[sha256.Size]byte]bool{}
	}
	g.wrong[client][givenHash] = true
	return errNoToken
}

// clientOf names whoever sent the request: a user of this machine, an IPv4 address, or an IPv6 network.
func clientOf(r *http.Request) string {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http writes it
	address := from.Addr().Unmap()
	switch {
	case address.IsLoopback():
		return fmt.Sprint("user ", clientUser(r))
	case address.Is6():
		return netip.PrefixFrom(address, 64).Masked().String()
	default:
		return address.String()
	}
}
