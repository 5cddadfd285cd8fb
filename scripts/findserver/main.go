// Findserver prints where local mode finds Postgres or Redis, and fails if it finds none.
// scripts/bootstrap.sh uses it, so that it and local mode always agree on what is installed.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/nqueens-batch/queens/internal/local"
)

func main() {
	finders := map[string]func(context.Context) (string, error){
		"postgres": local.FindPostgres,
		"redis":    local.FindRedis,
	}
	if len(os.Args) != 2 || finders[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: findserver postgres|redis")
		os.Exit(2)
	}
	path, err := finders[os.Args[1]](context.Background())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(path)
}
