package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

func TestListenRefuses(t *testing.T) {
	t.Parallel()
	held, err := Listen(Config{Address: "127.0.0.1:0"})
	check(t, err)
	defer held.Close()
	for name, c := range map[string]struct{ address, want string }{
		"every interface":      {":0", TokenVariable},
		"every IPv4 interface": {"0.0.0.0:0", TokenVariable},
		"every IPv6 interface": {"[::]:0", TokenVariable},
		"a bare port":          {"8080", "write host:port"},
		"nothing":              {"", "write host:port"},
		"a port that is taken": {held.listener.Addr().String(), "is taken: give --listen"},
	} {
		t.Run(name, func(t *testing.T) {
			server, err := Listen(Config{Address: c.address})
			if err == nil {
				server.Close()
			}
			if app.KindOf(err) != app.BadInput || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want bad input that says %q", err, c.want)
			}
		})
	}
}

var changes = []string{
	"POST /batches", "POST /batches/1/pause", "POST /batches/1/cancel",
	"POST /api/v1/batches", "POST /api/v1/batches/1/pause", "POST /api/v1/batches/1/cancel",
}

// expectNoChange tries each change, on an installation with one running batch.
func (f *fixture) expectNoChange(t *testing.T, status int, headers ...string) {
	t.Helper()
	for _, line := range changes {
		body := "n=8"
		if strings.Contains(line, apiPath) {
			body = "n: 8"
		}
		f.do(t, line, body, headers...).expect(t, status)
	}
	batches, err := f.app.BatchPage(t.Context(), "", "", store.Page{Limit: 10})
	check(t, err)
	if batches.Total != 1 || batches.Batches[0].State != store.BatchRunning {
		t.Errorf("a refused request left %+v", batches)
	}
}

func TestGuards(t *testing.T) {
	t.Parallel()
	database := testenv.Database(t)
	open := serve(t, Config{}, database)
	open.submit(t, "n: 8")

	t.Run("another origin", func(t *testing.T) {
		for _, header := range []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: http://other.example", "Origin: null"} {
			open.expectNoChange(t, http.StatusForbidden, header)
		}
	})
	t.Run("another host", func(t *testing.T) {
		for _, host := range []string{"other.example", "localhost.other.example:8080", "127.0.0.1.other.example"} {
			open.do(t, "GET /", "", "Host: "+host).expect(t, http.StatusForbidden)
			open.expectNoChange(t, http.StatusForbidden, "Host: "+host)
		}
		for _, host := range []string{"localhost", "LocalHost:9000", "[::1]:8080"} {
			open.do(t, "GET /", "", "Host: "+host).expect(t, http.StatusOK)
		}
	})
	t.Run("another method", func(t *testing.T) {
		open.do(t, "GET /api/v1/batches/1/cancel", "").expect(t, http.StatusMethodNotAllowed, "takes POST")
	})
	t.Run("policy", func(t *testing.T) {
		for _, path := range []string{"/", "/nothing", "/api/v1/batches"} {
			if got := open.do(t, "GET "+path, "").header.Get("Content-Security-Policy"); got != pagePolicy {
				t.Errorf("%s has the policy %q", path, got)
			}
		}
	})
	t.Run("read-only", func(t *testing.T) {
		f := serve(t, Config{ReadOnly: true}, database)
		f.expectNoChange(t, http.StatusForbidden)
		for _, path := range []string{"/", "/batches/1", "/batches/new"} {
			f.do(t, "GET "+path, "").expect(t, http.StatusOK, "read-only").lacks(t, `method="post"`, "/batches/new")
		}
	})
	t.Run("token", func(t *testing.T) {
		f := serve(t, Config{Token: token}, database)
		tomorrow := time.Now().Add(24 * time.Hour)
		cookie := func(value string) string {
			return "Cookie: " + cookieName(strings.TrimPrefix(f.url, "http://")) + "=" + value
		}
		for _, header := range []string{
			"Accept: */*", "Authorization: Bearer", "Authorization: Bearer " + token[1:], cookie(token),
			cookie(sessionUntil(time.Now().Add(-time.Minute), token)), cookie(sessionUntil(tomorrow, "an earlier token")),
		} {
			f.expectNoChange(t, http.StatusUnauthorized, header)
			for _, path := range []string{"/", "/jobs/1", "/report.csv", "/api/v1/batches/1", "/api/v1/openapi.json"} {
				f.do(t, "GET "+path, "", header).expect(t, http.StatusUnauthorized)
			}
		}
		f.do(t, "GET /api/v1/batches/1", "", "Authorization: bearer "+token).expect(t, http.StatusOK)
		f.do(t, "POST /batches/1/pause", "").expect(t, http.StatusUnauthorized).lacks(t, "/batches/1/pause")
		f.do(t, "POST /login", "token=wrong").expect(t, http.StatusUnauthorized, "not the token")

		for next, want := range map[string]string{
			"/jobs/1?page=2": "/jobs/1?page=2", "": "/", "//other.example": "/", `/\other.example`: "/", "http://other.example/": "/",
		} {
			login := f.do(t, "POST /login", url.Values{"token": {token}, "next": {next}}.Encode()).expect(t, http.StatusSeeOther)
			if got := login.header.Get("Location"); got != want {
				t.Errorf("logging in for %q leads to %q, want %q", next, got, want)
			}
			session, err := http.ParseSetCookie(login.header.Get("Set-Cookie"))
			check(t, err)
			if !session.HttpOnly || strings.Contains(session.Value, token) {
				t.Errorf("the cookie gives the token away: %v", session)
			}
			f.do(t, "GET /", "", cookie(session.Value)).expect(t, http.StatusOK)
		}
	})
}

// begin sends the start of a request, and no more.
func (f *fixture) begin(t *testing.T, text string) net.Conn {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(f.url, "http://"))
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	check(t, conn.SetDeadline(time.Now().Add(readTimeout-time.Second)))
	_, err = io.WriteString(conn, text)
	check(t, err)
	return conn
}

func TestLimits(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	t.Run("a large spec is refused unread", func(t *testing.T) {
		conn := f.begin(t, fmt.Sprintf("POST /api/v1/batches HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", spec.MaxBytes+1))
		line, err := bufio.NewReader(conn).ReadString('\n')
		if !strings.Contains(line, "413") {
			t.Errorf("got %q, %v; want status 413", line, err)
		}
	})
	t.Run("a large form", func(t *testing.T) {
		f.do(t, "POST /batches", "label="+strings.Repeat("x", maxFormBytes)).expect(t, http.StatusRequestEntityTooLarge)
	})
	t.Run("a slow client is dropped", func(t *testing.T) {
		_, err := io.ReadAll(f.begin(t, "GET / HTTP/1.1\r\n"))
		check(t, err)
	})
}
