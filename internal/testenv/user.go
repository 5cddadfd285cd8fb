package testenv

import (
	"os"
	"syscall"
)

// userOf returns the user that the Postgres at an address runs as, or nil for the current user.
// They differ for root, as whom neither Postgres nor PgBouncer will run.
func userOf(postgres Address) (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	var stat syscall.Stat_t
	err := syscall.Stat(dataFolder(postgres), &stat)
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, err
}
