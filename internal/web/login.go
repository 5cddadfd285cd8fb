package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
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

// isAuthorised reports whether the request brings the token or a session, if one is needed.
func (s *site) isAuthorised(r *http.Request) bool {
	if s.Token == "" {
		return true
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return sameSecret(strings.TrimSpace(token), s.Token)
	}
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return false
	}
	digits, _, _ := strings.Cut(cookie.Value, ".")
	seconds, err := strconv.ParseInt(digits, 10, 64)
	end := time.Unix(seconds, 0)
	return err == nil && time.Now().Before(end) && sameSecret(cookie.Value, sessionUntil(end, s.Token))
}

// sameSecret compares hashes, so that the time it takes reveals nothing, not even a length.
func sameSecret(a, b string) bool {
	hashA, hashB := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return hmac.Equal(hashA[:], hashB[:])
}

// sessionUntil makes a session: its expiry time, signed with the token. No server has to
// store it, any server with that token accepts it, and a new token ends it.
func sessionUntil(end time.Time, token string) string {
	signature := hmac.New(sha256.New, []byte(token))
	fmt.Fprint(signature, sessionCookie, end.Unix())
	return fmt.Sprintf("%d.%x", end.Unix(), signature.Sum(nil))
}

func (s *site) showLogin(w http.ResponseWriter, next, problem string) {
	s.showPage(w, http.StatusUnauthorized, page{
		Template: "login", Title: "Log in", Bare: true, Data: struct{ Next, Problem string }{next, problem},
	})
}

func (s *site) logIn(w http.ResponseWriter, r *http.Request) error {
	form, err := formOf(w, r)
	if err != nil {
		return err
	}
	if !sameSecret(strings.TrimSpace(form.Get("token")), s.Token) {
		s.Log.Warn("a login failed", "from", r.RemoteAddr)
		s.showLogin(w, form.Get("next"), "That is not the token.")
		return nil
	}
	setSession(w, r, sessionUntil(time.Now().Add(sessionLength), s.Token), sessionLength)
	http.Redirect(w, r, ownPath(form.Get("next")), http.StatusSeeOther)
	return nil
}

func logOut(w http.ResponseWriter, r *http.Request) error {
	setSession(w, r, "", -time.Second)
	http.Redirect(w, r, "/", http.StatusSeeOther)
	return nil
}

func setSession(w http.ResponseWriter, r *http.Request, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: value, Path: "/", MaxAge: int(life.Seconds()),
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
