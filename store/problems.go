package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A fingerprint identifies a problem by its content. It is a stored format, here written as Postgres reads a bytea.
type fingerprint string

func fingerprintOf(problem solver.Problem) fingerprint {
	problem = problem.Canonical()
	sum := sha256.Sum256(fmt.Append(nil, problem.N, flatten(problem.Queens), flatten(problem.Blocked)))
	return fingerprint(fmt.Sprintf(`\x%x`, sum))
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

// saveProblems adds those of the problems that are new.
func (s *Store) saveProblems(ctx context.Context, problems []solver.Problem) error {
	type row struct {
		N         int   `json:"n"`
		Queens    []int `json:"queens"`
		Blocked   []int `json:"blocked"`
		Published Count `json:"published"`
	}
	rows := map[fingerprint]row{}
	for _, problem := range problems {
		problem = problem.Canonical()
		published, _ := solver.Published(problem)
		rows[fingerprintOf(problem)] = row{problem.N, flatten(problem.Queens), flatten(problem.Blocked), CountOf(published)}
	}
	statements := pipeline(byIndex, notDurable) // the batch's commit makes this one durable too
	// Everybody inserts in one order, so that two submissions cannot deadlock.
	statements.Queue(`
		INSERT INTO problems (fingerprint, n, queens, blocked, published)
		SELECT e.key::bytea, p.* FROM jsonb_each($1) e, jsonb_to_record(e.value) AS p (n int, queens int[], blocked int[], published numeric)
		WHERE NOT EXISTS (SELECT FROM problems WHERE fingerprint = e.key::bytea) -- a conflict would use up an id
		ORDER BY 1 ON CONFLICT (fingerprint) DO NOTHING`, rows)
	return s.send(ctx, "store the boards", statements)
}

// deleteUnusedProblems skips the problems that a submission has locked, since that is about to use them.
func (s *Store) deleteUnusedProblems(ctx context.Context) error {
	// The first two are the conditions of the indexes jobs_answers and jobs_unanswered.
	const unused = `
		NOT EXISTS (SELECT FROM jobs j WHERE j.problem_id = p.id AND j.solutions IS NOT NULL OFFSET 0)
		AND NOT EXISTS (SELECT FROM jobs j WHERE j.problem_id = p.id AND j.solutions IS NULL AND j.state <> 'open' OFFSET 0)
		AND p.id NOT IN (SELECT DISTINCT problem_id FROM jobs WHERE state = 'open')`
	return s.transact(ctx, "delete unused boards", begin, func(conn *pgx.Conn) (*pgx.Batch, error) {
		var locked []ProblemID
		err := conn.QueryRow(ctx, `SELECT ARRAY(SELECT id FROM problems p WHERE `+unused+` FOR UPDATE SKIP LOCKED)`).Scan(&locked)
		statements := pipeline()
		// A submission may have committed while that query ran, so this one looks again.
		statements.Queue(`DELETE FROM problems p WHERE p.id = ANY ($1) AND `+unused, locked)
		return statements, err
	})
}
