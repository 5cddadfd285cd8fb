package e2e

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// A fence is one of the conditions by which Postgres refuses the result of a claim that no longer
// holds its shard. Binaries without them show that the tests can fail.
type fence struct{ text, replacement string }

var (
	dispatchCheck = fence{" AND s.dispatch = t.dispatch", ""}
	tokenCheck    = fence{" AND s.token = t.token", ""}
)

var (
	// unfencedBinary accepts a shard's result from any of its claims.
	unfencedBinary = sync.OnceValues(func() (string, error) { return buildWithout("unfenced", dispatchCheck, tokenCheck) })
	// binaryWithoutTokenCheck accepts it from any claim with the right dispatch number.
	binaryWithoutTokenCheck = sync.OnceValues(func() (string, error) { return buildWithout("without-token-check", tokenCheck) })
)

func buildWithout(name string, fences ...fence) (binary string, err error) {
	const file = "store/ticket.go"
	content, err := os.ReadFile(inModule(file))
	if err != nil {
		return "", err
	}
	source := string(content)
	for _, f := range fences {
		if found := strings.Count(source, f.text); found != 1 {
			return "", fmt.Errorf("%s holds %q %d times, want once", file, f.text, found)
		}
		source = strings.Replace(source, f.text, f.replacement, 1)
	}
	return build(name, map[string]string{file: source})
}
