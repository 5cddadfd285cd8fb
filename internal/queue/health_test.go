package queue

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/testenv"
)

const password = "hunter2"

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one about %q", part)
	}
	if text := err.Error(); !strings.Contains(text, part) || strings.Contains(text, password) || strings.Contains(text, "\n") {
		t.Errorf("got %q, want one line about %q with no password", text, part)
	}
}

func withUser(url, user string) string { return strings.Replace(url, "://", "://"+user+"@", 1) }

func TestBadURLs(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"":                            "is empty",
		"localhost:6379":              "scheme",
		"postgres://u:hunter2@host":   "scheme",
		"redis://:hunter2@":           "no host",
		"redis://:hunter2/x@host":     "percent-encoding",
		"redis://u:1#hunter2@host":    "percent-encoding",
		"redis://u:1/hunter2@host":    "database number",
		"redis://u:1?hunter2@host":    "option",
		"redis://:hunter2@host:99999": "port",
		"unix://relative.sock":        "socket path",
		"unix:///r.sock?db=-1":        "database number",

		"redis://host?sslrootcert=/ca.crt":    "no TLS",
		"rediss://host?sslrootcert=hunter2":   "no such file",
		"rediss://host?sslrootcert=/dev/null": "no certificate",
	} {
		t.Run(url, func(t *testing.T) {
			err := CheckURL(url)
			wantError(t, err, want)
		})
	}
}

// loopbackCertificate returns a file with a certificate for 127.0.0.1, and its key.
func loopbackCertificate(t *testing.T) string {
	t.Helper()
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	must(t, err)
	file := filepath.Join(t.TempDir(), "server.pem")
	must(t, os.WriteFile(file, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	return file
}

func TestUserDatabaseAndTLSAreHonoured(t *testing.T) {
	t.Parallel()
	file, port := loopbackCertificate(t), testenv.FreePort(t)
	testenv.StartRedis(t, strings.Fields("--bind 127.0.0.1 --tls-auth-clients no --tls-port "+port+
		" --tls-cert-file "+file+" --tls-key-file "+file+
		" --user default off --user ada on >"+password+" "+neededRights)...)
	url := "rediss://ada:" + password + "@127.0.0.1:" + port + "/3"

	untrusting, _ := open(t, url)
	wantError(t, untrusting.Probe(t.Context()), "sslrootcert=FILE")

	b, _ := open(t, url+"?sslrootcert="+file)
	must(t, b.Probe(t.Context()))
	want := send(t, b, mainRoute, 1, 2)
	if keyspace := b.client.Info(t.Context(), "keyspace").Val(); !strings.Contains(keyspace, "db3:") {
		t.Errorf("database 3 is unused: %s", keyspace)
	}
	wantTickets(t, collect(t, b, mainRoute), want)
	must(t, b.DropPool(t.Context(), mainRoute.Pool))
}

func TestCheck(t *testing.T) {
	t.Parallel()
	cluster := "--bind 127.0.0.1 --cluster-enabled yes --cluster-port " + testenv.FreePort(t)
	tests := []struct{ name, args, options, unsuitable string }{
		{name: "fit"},
		{name: "INFO withheld", args: "--user default on nopass ~* +@all -info"},
		{name: "evicting", args: "--maxmemory-policy allkeys-lru", unsuitable: "noeviction"},
		{name: "cluster", args: cluster, unsuitable: "cluster mode"},
		{name: "cluster with a database number", args: cluster, options: "?db=1", unsuitable: "cluster mode"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			b, _ := open(t, testenv.StartRedis(t, strings.Fields(tt.args)...).URL()+tt.options)
			version, err := b.Check(t.Context())
			if tt.unsuitable == "" {
				if err != nil || version == "" {
					t.Errorf("got version %q and error %v", version, err)
				}
				return
			}
			wantError(t, err, tt.unsuitable)
		})
	}
	t.Run("no such database", func(t *testing.T) {
		b, _ := open(t, testenv.StartRedis(t, "--databases", "1").URL()+"?db=1")
		_, err := b.Check(t.Context())
		wantError(t, err, "no database of that number")
	})
	t.Run("versions", func(t *testing.T) {
		_, err := checkInfo("redis_version:6.0.16\r\n")
		wantError(t, err, "6.2 or newer")
		_, err = checkInfo("redis_version:10.0.0\r\n")
		must(t, err)
	})
}

// Neither package may import the other, so each has its own copy of this number.
func TestLocalModeNeedsTheSameVersionOfRedis(t *testing.T) {
	t.Parallel()
	if !slices.Equal(oldestVersion, local.OldestRedis) {
		t.Errorf("oldestVersion is %v, but local.OldestRedis is %v", oldestVersion, local.OldestRedis)
	}
}

func TestAFaultIsNamedAndConsumersWaitItOut(t *testing.T) {
	t.Parallel()
	primary := testenv.FreePort(t)
	testenv.StartRedis(t, "--bind", "127.0.0.1", "--port", primary, "--requirepass", "so-that-it-never-syncs")
	tests := map[string]struct{ begin, mend []any }{
		"is full":              {[]any{"config", "set", "maxmemory", 1}, []any{"config", "set", "maxmemory", 0}},
		"is read-only":         {[]any{"replicaof", "127.0.0.1", primary}, []any{"replicaof", "no", "one"}},
		"refused the password": {[]any{"acl", "setuser", "ada", "resetpass"}, []any{"acl", "setuser", "ada", ">" + password}},
	}
	for cause, tt := range tests {
		t.Run(cause, func(t *testing.T) {
			url := testenv.StartRedis(t, strings.Fields("--user ada on >"+password+" "+neededRights)...).URL()
			admin, _ := open(t, url)
			b, log := open(t, withUser(url, "ada:"+password))
			admin.installation = b.installation
			want := send(t, admin, mainRoute, 1, 2)
			must(t, admin.client.Do(t.Context(), tt.begin...).Err())

			wantError(t, b.Probe(t.Context()), cause)
			wantError(t, b.Enqueue(t.Context(), []RoutedTicket{{mainRoute, Ticket{Job: 2}}}), cause)
			start := time.Now()
			got := collect(t, b, sevenRoutes()...)
			testenv.Eventually(t, "the cause in the log", func() bool { return strings.Contains(log.text(), cause) })
			refused := func() int {
				n, _ := strconv.Atoi(admin.client.InfoMap(t.Context(), "stats").Item("Stats", "total_error_replies"))
				return n
			}
			time.Sleep(2 * errorPause) // Time enough to spin, which makes thousands of tries a second.
			if n, most := refused(), 100+int(100*time.Since(start).Seconds()); n == 0 || n > most {
				t.Errorf("Redis refused %d commands, want 1 to %d", n, most)
			}

			must(t, admin.client.Do(t.Context(), tt.mend...).Err())
			wantTickets(t, got, want)
			if text := log.text(); len(log.all()) > 2 || strings.Contains(text, password) {
				t.Errorf("the log is long or holds the password: %s", text)
			}
		})
	}
}

func TestEmptyQueuesAreNotFetchedFrom(t *testing.T) {
	t.Parallel()
	const tickets = 300
	b, _ := open(t, testenv.StartRedis(t).URL())
	want := send(t, b, mainRoute, 1, tickets)
	wantTickets(t, collect(t, b, sevenRoutes()...), want)

	stats := b.client.InfoMap(t.Context(), "commandstats").Item("Commandstats", "cmdstat_rpoplpush")
	calls, _, _ := strings.Cut(strings.TrimPrefix(stats, "calls="), ",")
	if n, _ := strconv.Atoi(calls); n < tickets || n > tickets+20 {
		t.Errorf("%d fetches for %d tickets", n, tickets)
	}
}

func TestTheManualsACLWorksWhereUsersStartWithAllChannels(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/fleet.md")
	must(t, err)
	if !strings.Contains(string(manual), "$REDIS_PASSWORD "+neededRights+"\n") {
		t.Errorf("docs/fleet.md does not grant %s", neededRights)
	}
	url := testenv.StartRedis(t, strings.Fields("--user default off --user ada on >"+password+" allchannels "+neededRights)...).URL()
	b, _ := open(t, strings.Replace(url, "://", "://ada:"+password+"@", 1))
	must(t, b.Probe(t.Context()))
	sent := send(t, b, mainRoute, 1, 1)
	if missing := b.Missing(t.Context(), []RoutedTicket{{mainRoute, sent[0]}}); len(missing) > 0 {
		t.Error("the user cannot read its queue")
	}
	wantTickets(t, collect(t, b, mainRoute), sent)
}
