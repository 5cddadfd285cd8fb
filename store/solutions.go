package store

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A Block is some consecutive solutions to one problem, packed for storage.
type Block struct {
	boards int
	// width is the number of bytes in each column's big-endian number.
	width  int
	packed []byte
}

// Pack makes a block of the n-queens solutions that lie back to back in columns.
func Pack(n int, columns []int32) Block {
	width := 1
	for n>>(8*width) > 0 {
		width++
	}
	packed := make([]byte, len(columns)*width)
	for place := range width {
		shift := 8 * (width - 1 - place)
		for i, column := range columns {
			packed[i*width+place] = byte(column >> shift)
		}
	}
	return Block{boards: len(columns) / n, width: width, packed: packed}
}

// unpack fills solution with the block's board at that index.
func (b Block) unpack(index int, solution solver.Solution) {
	packed := b.packed[index*len(solution)*b.width:]
	for row := range solution {
		solution[row] = 0
		for _, digit := range packed[row*b.width:][:b.width] {
			solution[row] = solution[row]<<8 | int32(digit)
		}
	}
}

func queueBlocks(statements *pgx.Batch, outcome Outcome) {
	for number, block := range outcome.Blocks {
		statements.Queue(`
			INSERT INTO solution_blocks (job_id, shard, dispatch, number, boards, width, packed)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
			outcome.Job, outcome.Shard, outcome.Dispatch, number, block.boards, block.width, block.packed)
	}
}

// queueDropRefusedBlocks takes back, before anyone has seen them, the blocks
// that came with a stale ticket.
func queueDropRefusedBlocks(statements *pgx.Batch, held ticketColumns) {
	statements.Queue(`
		DELETE FROM solution_blocks k USING `+tickets+`
		WHERE k.job_id = t.job AND k.shard = t.shard AND k.dispatch = t.dispatch
			AND NOT EXISTS (SELECT FROM shards s WHERE `+ticketMatches+` AND s.state = 'done')`,
		held.jobs, held.shards, held.dispatches)
}

// Keeper returns the job that stores this job's solutions: its first repeat.
func (s *Store) Keeper(ctx context.Context, id JobID) (JobID, error) {
	return value[JobID](ctx, s, "find the job's solutions", `
		SELECT k.id FROM jobs j JOIN jobs k USING (batch_id, problem_id, method)
		WHERE j.id = $1 AND k.repeat = 1 ORDER BY k.id LIMIT 1`, id)
}

// ProblemOf reads a job's board.
func (s *Store) ProblemOf(ctx context.Context, id JobID) (solver.Problem, error) {
	row, err := one(list[struct {
		N               int
		Queens, Blocked []int
	}](ctx, s, "read the job's board", `
		SELECT p.n, p.queens, p.blocked FROM jobs j JOIN problems p ON p.id = j.problem_id WHERE j.id = $1`, id))
	return solver.Problem{N: row.N, Queens: squaresOf(row.Queens), Blocked: squaresOf(row.Blocked)}, err
}

// Solutions streams the solutions that a job stored, in its method's order,
// after skipping some. Each solution's memory is reused for the next. Blocks
// are fetched one by one, so a slow reader holds no connection.
func (s *Store) Solutions(ctx context.Context, job Job, skip int64) iter.Seq2[solver.Solution, error] {
	type place struct {
		Shard, Dispatch, Number int32
		Boards                  int64
	}
	return func(yield func(solver.Solution, error) bool) {
		places, err := list[place](ctx, s, "list the job's solutions", `
			SELECT k.shard, k.dispatch, k.number, k.boards
			FROM solution_blocks k JOIN shards s ON s.job_id = k.job_id AND s.number = k.shard
			WHERE k.job_id = $1 ORDER BY s.first_unit, k.number`, job.ID)
		if err != nil {
			yield(nil, err)
			return
		}
		solution := make(solver.Solution, job.N)
		for _, at := range places {
			first := min(skip, at.Boards)
			skip -= first
			if first == at.Boards {
				continue
			}
			var block Block
			err := s.pool.QueryRow(ctx, `
				SELECT boards, width, packed FROM solution_blocks WHERE (job_id, shard, dispatch, number) = ($1, $2, $3, $4)`,
				job.ID, at.Shard, at.Dispatch, at.Number).Scan(&block.boards, &block.width, &block.packed)
			if err != nil {
				yield(nil, failedTo("read solutions", err))
				return
			}
			for index := int(first); index < block.boards; index++ {
				block.unpack(index, solution)
				if !yield(solution, nil) {
					return
				}
			}
		}
	}
}
