package store

import "testing"

func TestClientURLHasAPasswordOnlyOnRequest(t *testing.T) {
	for url, want := range map[string][2]string{
		"postgres://u:p%40w@a:1,b:2/db?sslmode=require&pool_max_conns=3": {
			"postgresql://u:p%40w@a:1,b:2/db?sslmode=require&target_session_attrs=primary",
			"postgresql://u@a:1,b:2/db?sslmode=require&target_session_attrs=primary",
		},
		"postgres://h/db?pass%77ord=x&sslpassword=y": {"postgresql://h/db?pass%77ord=x&sslpassword=y", "postgresql://h/db"},
		`host=h user = u password='a b\'c' statement_cache_capacity=0`: {
			"postgresql:///?host=h&user=u&password=a%20b%27c", "postgresql:///?host=h&user=u",
		},
	} {
		with, without := ClientURL(url)
		if got := [2]string{with, without}; got != want {
			t.Errorf("%s gives %q, want %q", url, got, want)
		}
		if PasswordOf(with) != PasswordOf(url) {
			t.Errorf("%s has the password %q, want %q", with, PasswordOf(with), PasswordOf(url))
		}
	}
}

func TestClientURLMakesLibpqConnectAsOpenDoes(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("SSL_CERT_FILE", "/dev/null")
	for url, want := range map[string]string{
		"postgres://h/db?sslmode=verify-full":                    "postgresql://h/db?sslmode=verify-full&sslrootcert=%2Fdev%2Fnull",
		"postgres://h/db?sslmode=verify-ca":                      "postgresql://h/db?sslmode=verify-ca&sslrootcert=%2Fdev%2Fnull",
		"postgres://a,b/db":                                      "postgresql://a,b/db?target_session_attrs=primary",
		"postgres://a,b/db?target_session_attrs=any":             "postgresql://a,b/db?target_session_attrs=any",
		"postgres://h/?database=db&application_name=x":           "postgresql://h/?dbname=db&application_name=x",
		"postgres://h/db?search_path=a,%20b&options=-cjit%3Doff": "postgresql://h/db?options=-cjit%3Doff%20-c%20search_path%3Da%2C%5C%20b",
	} {
		if _, got := ClientURL(url); got != want {
			t.Errorf("%s gives %s, want %s", url, got, want)
		}
	}
}
