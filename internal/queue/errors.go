package queue

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
)

var errCluster = errors.New("Redis runs in cluster mode, which queens does not support: use a server with cluster-enabled no")

// neededRights is a Redis ACL rule that allows everything that a broker does. In Redis 6.2
// a user starts with all channels, and naming one is an error until they are reset.
const neededRights = "~asynq:* ~queens:* resetchannels &asynq:* +@all -@dangerous +info"

const noSuchDatabase = "DB index is out of range"

// A refusal puts one of Redis's error codes into plain words.
type refusal struct{ code, meaning string }

// lookUp looks for a code anywhere in the error, because an error from a script has it in the middle.
func lookUp(known []refusal, err error) (meaning string, found bool) {
	for _, refusal := range known {
		if strings.Contains(err.Error(), refusal.code) {
			return refusal.meaning, true
		}
	}
	return "", false
}

var refusals = []refusal{
	{"OOM ", "is full: raise its maxmemory or free some memory"},
	{"READONLY ", "is read-only: point the Redis URL at the primary, not at a replica"},
	{"WRONGPASS ", "refused the password: check the user name and password in the Redis URL"},
	{"NOAUTH ", "refused to work without a password: add one to the Redis URL"},
	{"without any password configured", "refused the password, because it does not use one: remove it from the Redis URL"},
	{"NOPERM ", "denies this user a command or key: grant " + neededRights},
	{"MISCONF ", "cannot save to its disk, and refuses writes until it can: free its disk or turn saving off"},
	{"LOADING ", "is still loading its data: wait for it"},
	{noSuchDatabase, "has no database of that number: correct the Redis URL"},
}

// explain turns a go-redis error into one line in plain words.
func (b *Broker) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if strings.Contains(err.Error(), "in cluster mode") {
		return errCluster
	}
	meaning := b.meaningOf(err)
	if causes := sentinelErrors(err); causes != nil {
		meaning = b.whyNoMaster(causes)
	}
	return fmt.Errorf("%s %s", b.endpoint, meaning) // the cause is left out, since it may quote a password
}

func (b *Broker) meaningOf(err error) string {
	if meaning, found := lookUp(refusals, err); found {
		return meaning
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return "is unreachable (no answer in time): check that it is running and that the Redis URL is right"
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		err = network.Err // The rest repeats the address.
	}
	detail := strings.ReplaceAll(redact(err.Error(), b.endpoint.passwords()), "\n", "; ")
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "has a certificate for another name (" + detail + "): reach it by a name that the certificate has"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "has a certificate that is not trusted (" + detail + "): add " + authorityOption +
			"=FILE to the Redis URL, with the certificate of the authority that signed it"
	}
	if _, ok := errors.AsType[redis.Error](err); ok {
		return "refused a command: " + detail
	}
	return "is unreachable (" + detail + "): check that it is running and that the Redis URL is right"
}

// redact hides passwords, which Redis repeats when it does not know a command.
func redact(text string, passwords []string) string {
	// The longest goes first, since it may hold another.
	for _, password := range slices.SortedFunc(slices.Values(passwords), func(a, b string) int { return len(b) - len(a) }) {
		if password != "" {
			text = strings.ReplaceAll(text, password, "xxxxx")
		}
	}
	return text
}

// isNoScript reports whether Redis was asked to run a script that it has not loaded.
func isNoScript(err error) bool { return redis.HasErrorPrefix(err, "NOSCRIPT") }
