package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A fingerprint identifies a problem by its content. It is a stored format.
type fingerprint string

func fingerprintOf(problem solver.Problem) fingerprint {
	problem = problem.Canonical()
	sum := sha256.Sum256(fmt.Append(nil, problem.N, flatten(problem.Queens), flatten(problem.Blocked)))
	return fingerprint(sum[:])
}

func flatten(squares []solver.Square) []int {
	flat := make([]int, 0, 2*len(squares))
	for _, square := range squares {
		flat = append(flat, square.Row, square.Col)
	}
	return flat
}

func squaresOf(flat []int) []solver.Square {
	var squares []solver.Square
	for pair := range slices.Chunk(flat, 2) {
		squares = append(squares, solver.Square{Row: pair[0], Col: pair[1]})
	}
	return squares
}

// saveProblems returns the id of each piece of work's problem, adding the new ones.
func saveProblems(ctx context.Context, tx pgx.Tx, work []Work) ([]int64, error) {
	prints := make([]fingerprint, len(work))
	problems := map[fingerprint]solver.Problem{}
	for i, w := range work {
		prints[i] = fingerprintOf(w.Task.Problem)
		problems[prints[i]] = w.Task.Problem.Canonical()
	}

	saved := map[fingerprint]int64{}
	statements := pipeline()
	// One order for everybody, so that two submissions cannot deadlock.
	for _, key := range slices.Sorted(maps.Keys(problems)) {
		problem := problems[key]
		published, _ := solver.Published(problem)
		statements.Queue(`
			INSERT INTO problems (fingerprint, n, queens, blocked, published) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (fingerprint) DO NOTHING`,
			[]byte(key), problem.N, flatten(problem.Queens), flatten(problem.Blocked), CountOf(published))
		statements.Queue(`SELECT id FROM problems WHERE fingerprint = $1`, []byte(key)).QueryRow(func(row pgx.Row) error {
			var id int64
			err := row.Scan(&id)
			saved[key] = id
			return err
		})
	}
	if err := tx.SendBatch(ctx, statements).Close(); err != nil {
		return nil, err
	}

	ids := make([]int64, len(work))
	for i, key := range prints {
		ids[i] = saved[key]
	}
	return ids, nil
}
