package store

import "testing"

func TestClientURLHasAPasswordOnlyOnRequest(t *testing.T) {
	for url, want := range map[string][2]string{
		"postgres://u:p%40w@a:1,b:2/db?sslmode=require&pool_max_conns=3": {
			"postgresql://u:p%40w@a:1,b:2/db?sslmode=require", "postgresql://u@a:1,b:2/db?sslmode=require",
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
