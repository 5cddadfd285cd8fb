package testenv

import (
	"context"

	"github.com/jackc/pgx/v5/pgconn"
)

func execute(url, statement string) error {
	_, err := queryText(url, statement)
	return err
}

// queryText runs a statement on a new connection. It returns the first value of the result, if there is one.
func queryText(url, statement string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.Exec(ctx, statement).ReadAll()
	if err != nil || len(results) == 0 || len(results[0].Rows) == 0 || len(results[0].Rows[0]) == 0 {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}
