package queue

import (
	"slices"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

// sentinelPassword holds password, so that a test which looks for one finds either.
const sentinelPassword = password + "-for-sentinels"

func TestASentinelURLIsRead(t *testing.T) {
	t.Parallel()
	parsed, err := parseURL("REDIS+SENTINEL://ada:a,b%2F@one,two:5000,[::1]:5001/main/3?sentinel_username=bo&sentinel_password=c%26d")
	must(t, err)
	o := parsed.(watchedMaster).options
	got := slices.Concat(o.SentinelAddrs, []string{o.MasterName, o.Username, o.Password, o.SentinelUsername, o.SentinelPassword})
	if want := []string{"one:26379", "two:5000", "[::1]:5001", "main", "ada", "a,b/", "bo", "c&d"}; !slices.Equal(got, want) || o.DB != 3 {
		t.Errorf("got %q and database %d, want %q and 3", got, o.DB, want)
	}
}

func TestBadSentinelURLs(t *testing.T) {
	t.Parallel()
	for rest, want := range map[string]string{
		":hunter2@host":                        "master's name",
		":hunter2@/main":                       "no host",
		":hunter2@one,,two/main":               "no host",
		"one,two:99999/main":                   "port",
		"u:1/hunter2@host":                     "master's name",
		"u:1/hunter2/x@host/main":              "database number",
		"u:hunter2/x@host/main":                "percent-encoding",
		"host&sentinel_password=hunter2/main":  "percent-encoding",
		"host/main&sentinel_password=hunter2":  "master's name",
		"host/main?sentinel_password=hunter2%": "percent-encoding",
		"host/main?sentinel_password=&hunter2": "option",
		"host/main?password=hunter2":           "option",
		"host/main?route_randomly=true":        "option",
		"host/main/-1":                         "database number",
	} {
		t.Run(rest, func(t *testing.T) {
			err := CheckURL("redis+sentinel://" + rest)
			wantError(t, err, want)
		})
	}
}

// startMaster returns the port of a Redis that only the user ada can use.
func startMaster(t *testing.T) string {
	t.Helper()
	port := testenv.FreePort(t)
	testenv.StartRedis(t, strings.Fields("--bind 127.0.0.1 --port "+port+" --user default off --user ada on >"+password+" "+neededRights)...)
	return port
}

func TestASentinelsRefusalIsNamed(t *testing.T) {
	t.Parallel()
	port := startMaster(t)
	lines := []string{"port $PORT", "sentinel monitor main 127.0.0.1 " + port + " 1", "requirepass " + sentinelPassword, "user idle on nopass +@connection"}
	sentinel, dead := testenv.StartSentinel(t, lines...), testenv.StartSentinel(t, lines...)
	dead.Kill()
	plainPort := testenv.FreePort(t)
	testenv.StartRedis(t, "--bind", "127.0.0.1", "--port", plainPort)
	const user, login = "ada:" + password + "@", "?sentinel_password=" + sentinelPassword
	for want, rest := range map[string]string{
		"check sentinel_username and sentinel_password": user + dead.Address + "," + sentinel.Address + "/main" + login + "x",
		"add sentinel_password":                         user + sentinel.Address + "/main",
		"grant " + neededSentinelRights:                 user + sentinel.Address + "/main" + login + "&sentinel_username=idle",
		"watches no master of that name":                user + sentinel.Address + "/other" + login,
		"is not a sentinel":                             user + "127.0.0.1:" + plainPort + "/main",
		"is unreachable":                                user + dead.Address + "/main" + login,
		"Redis master main refused the password":        "ada:x" + password + "@" + sentinel.Address + "/main" + login,
	} {
		t.Run(want, func(t *testing.T) {
			b, log := open(t, "redis+sentinel://"+rest)
			_, err := b.Check(t.Context())
			wantError(t, err, want)
			wantError(t, b.Enqueue(t.Context(), []RoutedTicket{{mainRoute, Ticket{Job: 1}}}), want)
			if strings.Contains(log.text(), password) {
				t.Errorf("the log holds a password: %s", log.text())
			}
		})
	}
}

func TestBothPasswordsAreHidden(t *testing.T) {
	t.Parallel()
	parsed, err := parseURL("redis+sentinel://:" + password + "@host/main?sentinel_password=" + sentinelPassword)
	must(t, err)
	if got := redact(password+" "+sentinelPassword, parsed.passwords()); got != "xxxxx xxxxx" {
		t.Errorf("got %q", got)
	}
}

func TestAFrozenSentinelIsPassedOver(t *testing.T) {
	t.Parallel()
	lines := []string{"port $PORT", "sentinel monitor main 127.0.0.1 " + startMaster(t) + " 1"}
	first, second := testenv.StartSentinel(t, lines...), testenv.StartSentinel(t, lines...)
	b, _ := open(t, "redis+sentinel://ada:"+password+"@"+first.Address+","+second.Address+"/main")
	second.Freeze()
	_, err := b.Check(t.Context())
	must(t, err)

	// The client now relies on the first. It needs a sentinel only when it opens a connection.
	second.Thaw()
	first.Freeze()
	busy := b.client.Conn()
	defer busy.Close()
	must(t, busy.Ping(t.Context()).Err())
	testenv.Eventually(t, "a new connection", func() bool { return b.Probe(t.Context()) == nil })
}

func TestSentinelsWithTLSAndUsers(t *testing.T) {
	t.Parallel()
	file, port := loopbackCertificate(t), testenv.FreePort(t)
	testenv.StartRedis(t, strings.Fields("--bind 127.0.0.1 --tls-auth-clients no --tls-port "+port+" --tls-cert-file "+file+" --tls-key-file "+file+
		" --user default off --user ada on >"+password+" "+neededRights)...)
	sentinel := testenv.StartSentinel(t, "tls-port $PORT", "tls-auth-clients no", "tls-cert-file "+file, "tls-key-file "+file,
		"user default off", "user bo on >"+sentinelPassword+" "+neededSentinelRights, "sentinel monitor main 127.0.0.1 "+port+" 1")
	// The certificate is for 127.0.0.1, and not for this other name of the same sentinel.
	misnamed := strings.Replace(sentinel.Address, "127.0.0.1", "localhost", 1)
	url := "rediss+sentinel://ada:" + password + "@" + sentinel.Address + "," + misnamed + "/main/3?sentinel_username=bo&sentinel_password=" + sentinelPassword

	untrusting, _ := open(t, url)
	wantError(t, untrusting.Probe(t.Context()), "sslrootcert=FILE")

	b, _ := open(t, url+"&sslrootcert="+file)
	want := send(t, b, mainRoute, 1, 2)
	if keyspace := b.client.Info(t.Context(), "keyspace").Val(); !strings.Contains(keyspace, "db3:") {
		t.Errorf("database 3 is unused: %s", keyspace)
	}
	wantTickets(t, collect(t, b, mainRoute), want)
	replies := b.AskSentinels(t.Context())
	if replies[0].Master != "127.0.0.1:"+port {
		t.Errorf("the sentinel replies %+v", replies[0])
	}
	wantError(t, replies[1].Err, "certificate for another name")
}
