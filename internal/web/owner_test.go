package web

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// curlAsAnotherUser returns the reply's body, followed by its status.
func curlAsAnotherUser(t *testing.T, args ...string) string {
	t.Helper()
	const nobody = 65534
	curl := exec.CommandContext(t.Context(), "curl", append([]string{"-q", "-sSg", "--noproxy", "*", "-w", "%{http_code}"}, args...)...)
	curl.Dir, curl.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	reply, err := curl.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, reply)
	}
	return string(reply)
}

func TestAnotherUserNeedsAToken(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("curl"); err != nil || os.Geteuid() != 0 {
		t.Skip("only root, with curl, can send requests as another user")
	}
	database := testenv.Database(t)
	serve(t, Config{}, database).submit(t, "n: 8")
	addresses := []string{"127.0.0.1:0"}
	if ipv6, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "[::1]:0"); err == nil {
		ipv6.Close()
		addresses = append(addresses, "[::1]:0")
	}
	for _, address := range addresses {
		f := serve(t, Config{Address: address}, database)
		f.do(t, "GET /api/v1/batches/1", "").expect(t, http.StatusOK)
		for _, request := range [][]string{{f.url}, {f.url + "/api/v1/batches/1"}, {"-d", "", f.url + "/api/v1/batches/1/cancel"}} {
			if reply := curlAsAnotherUser(t, request...); !strings.HasSuffix(reply, "403") || !strings.Contains(reply, TokenVariable) {
				t.Errorf("another user's %v gets %s", request, reply)
			}
		}
		if state := f.state(t, 1); state != store.BatchRunning {
			t.Errorf("the batch is %s", state)
		}
	}

	shared := serve(t, Config{Token: token}, database)
	askWith := func(token string) string {
		return curlAsAnotherUser(t, "-H", "Authorization: Bearer "+token, shared.url+"/api/v1/workers")
	}
	if reply := askWith(token); !strings.HasSuffix(reply, "200") {
		t.Errorf("another user with the token gets %s", reply)
	}
	for i := range guessesAMinute {
		askWith(fmt.Sprint("wrong-", i))
	}
	if reply := askWith(token); !strings.HasSuffix(reply, "429") {
		t.Errorf("after many wrong tokens, another user gets %s", reply)
	}
	shared.do(t, "GET /", "", "Authorization: Bearer "+token).expect(t, http.StatusOK)
}

func TestAClosedSocketIsNobodys(t *testing.T) {
	t.Parallel()
	sockets := socketTable(procfs.DefaultMountPoint)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	if !sockets.tellsUsers(listener) {
		t.Skip("this system does not list its sockets")
	}
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	check(t, err)
	local, remote := endOf(conn.LocalAddr()), endOf(conn.RemoteAddr())
	if user := sockets.userOf(local, remote); user != os.Geteuid() {
		t.Errorf("an open socket is of user %d", user)
	}
	conn.Close()
	// A child that another test is starting may hold the socket for a moment.
	testenv.Eventually(t, "the socket to be nobody's", func() bool { return sockets.userOf(local, remote) == unknownUser })
}

func TestWhereUsersCannotBeToldALinkLogsIn(t *testing.T) {
	t.Parallel()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	defer log.Close()
	f := newFixture(t, Config{sockets: socketTable(t.TempDir()), Log: slog.New(slog.NewTextHandler(log, nil))})
	f.do(t, "GET /api/v1/batches", "").expect(t, http.StatusUnauthorized)
	logged, err := os.ReadFile(log.Name())
	check(t, err)
	link := regexp.MustCompile(`link="(http[^"]+)"`).FindSubmatch(logged)
	if link == nil {
		t.Fatalf("no link in %s", logged)
	}
	f.do(t, "GET /login?token=wrong", "").expect(t, http.StatusUnauthorized, "not the token")
	login := f.do(t, "GET "+strings.TrimPrefix(string(link[1]), f.url), "").expect(t, http.StatusSeeOther)
	session, _, _ := strings.Cut(login.header.Get("Set-Cookie"), ";")
	f.do(t, "GET /", "", "Cookie: "+session).expect(t, http.StatusOK)
}

func TestAGuessableTokenIsRefused(t *testing.T) {
	t.Parallel()
	for _, weak := range []string{
		"a", "x7Kq2mVz9LpR4wB", strings.Repeat("a", 64), "1234567890123456", "abcdefghijklmnopqrstuvwxyz", "passwordpassword", "changemechangemechangeme",
		"$(openssl rand -hex 16)", "qwertyuiopasdfgh", "your-token-here-please",
	} {
		_, err := Listen(Config{Address: "127.0.0.1:0", Token: weak})
		if app.KindOf(err) != app.BadInput || !strings.Contains(err.Error(), "could be guessed") {
			t.Errorf("%q gives %v", weak, err)
		}
	}
	for range 1000 {
		random := make([]byte, 16)
		rand.Read(random)
		if made := hex.EncodeToString(random); isGuessable(made) {
			t.Errorf("the random token %s is refused", made)
		}
	}
}

func TestGuessesAreLimited(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{Token: token})
	for range 2 * guessesAMinute {
		f.do(t, "GET /api/v1/workers", "", "Authorization: Bearer an-old-token").expect(t, http.StatusUnauthorized)
	}
	cookie := "Cookie: " + cookieName(strings.TrimPrefix(f.url, "http://")) + "="
	for i := range (guessesAMinute - 1) / 3 {
		f.do(t, "GET /", "", fmt.Sprint("Authorization: Bearer sent-", i)).expect(t, http.StatusUnauthorized)
		f.do(t, "POST /login", fmt.Sprint("token=typed-", i)).expect(t, http.StatusUnauthorized)
		f.do(t, "GET /", "", cookie+sessionUntil(time.Now().Add(time.Hour), fmt.Sprint("signed-", i))).expect(t, http.StatusUnauthorized)
	}
	f.do(t, "GET /api/v1/workers", "", "Authorization: Bearer "+token).expect(t, http.StatusTooManyRequests)
	f.do(t, "POST /login", "token="+token).expect(t, http.StatusTooManyRequests, "wait a minute")

	var limit guessLimit
	now := time.Now()
	for i := range guessesAMinute {
		if err := limit.check("one", fmt.Sprint(i), token, now); !errors.Is(err, errNoToken) {
			t.Errorf("guess %d gives %v", i, err)
		}
	}
	check(t, limit.check("another", token, token, now))
	check(t, limit.check("one", token, token, now.Add(time.Minute)))
}
