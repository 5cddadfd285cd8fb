package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	loginPath     = "/login"
	logoutPath    = "/logout"
	sessionCookie = "queens_session"
	sessionLength = 7 * 24 * time.Hour
)

// authorise asks for the token or a session. A server with no token serves its own user and root.
func (s *site) authorise(r *http.Request) error {
	if s.Token == "" {
		if isFromOwnerOrRoot(r) {
			return nil
		}
		return refusal{
			http.StatusForbidden,
			"this server serves only the user who started it: to let in other users or a proxy, start it with " + TokenVariable + " set",
		}
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		return s.checkToken(r, token)
	}
	cookie, err := r.Cookie(cookieName(r.Host))
	if err != nil {
		return errNoToken
	}
	digits, _, _ := strings.Cut(cookie.Value, ".")
	seconds, err := strconv.ParseInt(digits, 10, 64)
	end := time.Unix(seconds, 0)
	if err != nil || time.Now().After(end) {
		return errNoToken
	}
	return s.guesses.check(clientOf(r), cookie.Value, sessionUntil(end, s.Token), time.Now())
}

func (s *site) checkToken(r *http.Request, token string) error {
	return s.guesses.check(clientOf(r), strings.TrimSpace(token), s.Token, time.Now())
}

// cookieName holds the port, since a browser shares its cookies between all the ports of a host.
func cookieName(host string) string { return sessionCookie + "_" + (&url.URL{Host: host}).Port() }

// sessionUntil makes a session: its expiry time, signed with the token. No server has to
// store it, any server with that token accepts it, and a new token ends it.
func sessionUntil(end time.Time, token string) string {
	signature := hmac.New(sha256.New, []byte(token))
	fmt.Fprint(signature, sessionCookie, end.Unix())
	return fmt.Sprintf("%d.%x", end.Unix(), signature.Sum(nil))
}

func (s *site) showLogin(w http.ResponseWriter, status int, next, problem string) {
	s.showPage(w, status, page{
		Template: "login", Title: "Log in", Bare: true, Data: struct{ Next, Problem string }{next, problem},
	})
}

func (s *site) logInByForm(w http.ResponseWriter, r *http.Request) error {
	form, err := formOf(w, r)
	if err != nil {
		return err
	}
	s.logIn(w, r, form.Get("token"), ownPath(form.Get("next")))
	return nil
}

func (s *site) logInByLink(w http.ResponseWriter, r *http.Request) error {
	// Another site's images and frames must not use up a user's guesses.
	isEmbedded := !slices.Contains([]string{"", "document"}, r.Header.Get("Sec-Fetch-Dest"))
	if r.URL.Query().Has("token") && !isEmbedded {
		s.logIn(w, r, r.URL.Query().Get("token"), "/")
	} else {
		http.Redirect(w, r, "/", http.StatusSeeOther) // which asks for the token, if need be
	}
	return nil
}

// downloadPath matches the addresses whose reply a browser saves, while it stays on the page that it was on.
var downloadPath = regexp.MustCompile(`^/(jobs/\d+/(solutions|ledger)|\w+\.csv|\w+\.svg\?.*&` + saveKey + `=)`)

func (s *site) logIn(w http.ResponseWriter, r *http.Request, token, next string) {
	err := s.checkToken(r, token)
	if errors.Is(err, errTooManyGuesses) {
		s.showLogin(w, http.StatusTooManyRequests, next, err.Error())
		return
	}
	if err != nil {
		s.Log.Warn("a login failed", "from", r.RemoteAddr)
		s.showLogin(w, http.StatusUnauthorized, next, "That is not the token.")
		return
	}
	setSession(w, r, sessionUntil(time.Now().Add(sessionLength), s.Token), sessionLength)
	if downloadPath.MatchString(next) {
		w.Header().Set("Refresh", "0; url="+next)
		s.showPage(w, http.StatusOK, page{Template: "download", Title: "Logged in", Data: next})
		return
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func logOut(w http.ResponseWriter, r *http.Request) error {
	setSession(w, r, "", -time.Second)
	http.Redirect(w, r, "/", http.StatusSeeOther)
	return nil
}

func setSession(w http.ResponseWriter, r *http.Request, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r.Host), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// Any TLS ends at a proxy, but the browser says how it came.
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
}

// ownPath keeps a redirect on this site. Browsers read a backslash as a slash.
func ownPath(target string) string {
	_, err := url.ParseRequestURI(target)
	if err != nil || target[0] != '/' || strings.HasPrefix(target, "//") || strings.Contains(target, `\`) {
		return "/"
	}
	return target
}
