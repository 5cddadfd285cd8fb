package web

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"os"
	"sync"

	"github.com/prometheus/procfs"
)

// A socketTable is the folder in which Linux lists the machine's TCP sockets and their users.
type socketTable string

// unknownUser stands for the user of a socket that is not listed.
const unknownUser = -1

// userOf finds the user whose socket has those two ends.
func (t socketTable) userOf(local, remote netip.AddrPort) int {
	proc, err := procfs.NewFS(string(t))
	if err != nil {
		return unknownUser
	}
	// The table is read in pieces, and may skip a socket if others close meanwhile.
	const readings = 3
	for range readings {
		for _, read := range []func() (procfs.NetTCP, error){proc.NetTCP, proc.NetTCP6} { //nolint:staticcheck // netlink would take another library
			sockets, _ := read() // a machine may lack IPv6
			for _, socket := range sockets {
				// A socket that its process has closed has no inode, and is listed as root's.
				if socket.Inode != 0 && isAt(local, socket.LocalAddr, socket.LocalPort) && isAt(remote, socket.RemAddr, socket.RemPort) {
					return int(socket.UID)
				}
			}
		}
	}
	return unknownUser
}

func isAt(end netip.AddrPort, ip net.IP, port uint64) bool {
	return uint64(end.Port()) == port && ip.Equal(end.Addr().AsSlice())
}

func endOf(address net.Addr) netip.AddrPort { return address.(*net.TCPAddr).AddrPort() }

// tellsUsers reports whether the table lists the listener as this user's.
func (t socketTable) tellsUsers(listener net.Listener) bool {
	local, nowhere := endOf(listener.Addr()), netip.IPv6Unspecified()
	if local.Addr().Unmap().Is4() {
		nowhere = netip.IPv4Unspecified()
	}
	user := t.userOf(local, netip.AddrPortFrom(nowhere, 0))
	return user != unknownUser && user == os.Geteuid()
}

type clientUserKey struct{}

// withClientUser lets [clientUser] answer for a connection's requests. The table is read only if it is asked.
func (t socketTable) withClientUser(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, clientUserKey{}, sync.OnceValue(func() int {
		client := endOf(conn.RemoteAddr())
		if !client.Addr().IsLoopback() {
			return unknownUser
		}
		return t.userOf(client, endOf(conn.LocalAddr()))
	}))
}

// clientUser is the user of this machine who sent the request.
func clientUser(r *http.Request) int { return r.Context().Value(clientUserKey{}).(func() int)() }

func isFromOwnerOrRoot(r *http.Request) bool {
	user := clientUser(r)
	return user == os.Geteuid() || user == 0
}
