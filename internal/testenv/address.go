package testenv

import (
	"fmt"
	"net"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

// An Address is the parts of the URL of a database on a unix socket.
type Address struct {
	User, Database string
	// Folder holds the socket, and Port is part of the socket's name. For TCP, they are the host and its port.
	Folder string
	Port   int
}

// AddressOf takes apart a database's URL that this package gave.
func AddressOf(t testing.TB, url string) Address {
	t.Helper()
	config, err := pgconn.ParseConfig(url)
	must(t, err)
	return Address{User: config.User, Database: config.Database, Folder: config.Host, Port: int(config.Port)}
}

// endpoint returns what to dial.
func (a Address) endpoint() (network, address string) {
	if filepath.IsAbs(a.Folder) {
		return "unix", a.socket()
	}
	return "tcp", net.JoinHostPort(a.Folder, strconv.Itoa(a.Port))
}

func (a Address) socket() string { return filepath.Join(a.Folder, fmt.Sprintf(".s.PGSQL.%d", a.Port)) }

// URLOfAll returns one URL that lists the servers as its hosts, in this order.
func URLOfAll(t testing.TB, servers ...*PostgresServer) string {
	t.Helper()
	var folders []string
	for _, server := range servers {
		folders = append(folders, AddressOf(t, server.URL()).Folder)
	}
	return strings.Replace(servers[0].URL(), folders[0], strings.Join(folders, ","), 1)
}
