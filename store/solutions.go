package store

import (
	"context"
	"encoding/binary"
	"iter"
	"net"
	"slices"
	"time"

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

// Hash is what a solution adds to its job's digest. It is FNV-1a over the columns, followed by
// SplitMix64's finaliser so that different sets of solutions have different sums of hashes.
// Stored digests depend on it, so it must not change.
func Hash(solution solver.Solution) uint64 {
	h := uint64(14695981039346656037)
	for _, column := range solution {
		h = (h ^ uint64(column)) * 1099511628211
	}
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// copyBlocks streams the blocks of the outcomes whose claims still hold. It makes no copy of them in memory.
func copyBlocks(ctx context.Context, conn *pgx.Conn, outcomes []Outcome) error {
	var current []claimedTicket
	statements := pipeline(byIndex)
	collect(statements.Queue(`SELECT t.* FROM `+tickets+` JOIN shards s ON `+claimHolds, outcomes), &current)
	if err := conn.SendBatch(ctx, statements).Close(); err != nil {
		return err
	}
	var rows net.Buffers
	copied := map[Ticket]bool{}
	for _, o := range outcomes {
		if copied[o.Ticket] || !slices.Contains(current, claimedTicket{o.Ticket, o.Token}) {
			continue
		}
		copied[o.Ticket] = true
		for number, block := range o.Blocks {
			rows = append(rows, block.rowStart(o.Ticket, number), block.packed)
		}
	}
	return copyBlockRows(ctx, conn, rows)
}

// copyBlockRows sends rows in COPY's binary format. pgx's own writer of it copies each row twice, and one board can take 200 MB.
func copyBlockRows(ctx context.Context, conn *pgx.Conn, rows net.Buffers) error {
	stream := slices.Concat(net.Buffers{[]byte("PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00")}, rows, net.Buffers{{0xff, 0xff}})
	_, err := conn.PgConn().CopyFrom(ctx, &stream, `COPY solution_blocks (job_id, shard, dispatch, number, boards, width, packed) FROM STDIN (FORMAT binary)`)
	return err
}

// rowStart is a block's row for COPY, up to its packed bytes: the number of fields, and then each field after its length.
func (b Block) rowStart(ticket Ticket, number int) []byte {
	order := binary.BigEndian
	row := order.AppendUint16(nil, 7)
	row = order.AppendUint64(order.AppendUint32(row, 8), uint64(ticket.Job))
	for _, field := range []int{int(ticket.Shard), int(ticket.Dispatch), number, b.boards} {
		row = order.AppendUint32(order.AppendUint32(row, 4), uint32(field))
	}
	row = order.AppendUint16(order.AppendUint32(row, 2), uint16(b.width))
	return order.AppendUint32(row, uint32(len(b.packed)))
}

// dropRefusedBlocks deletes, before anyone has seen them, the blocks whose claim ended while they were being sent.
const dropRefusedBlocks = `
	DELETE FROM solution_blocks k USING ` + tickets + `
	WHERE k.job_id = t.job AND k.shard = t.shard AND k.dispatch = t.dispatch
		AND NOT EXISTS (SELECT FROM shards s WHERE ` + ticketMatches + ` AND s.state = 'done')`

// Keeper returns the job that stores this job's solutions: its first repeat.
func (s *Store) Keeper(ctx context.Context, id JobID) (JobID, error) {
	return value[JobID](ctx, s, "find the job's solutions", `
		SELECT k.id FROM jobs j JOIN jobs k USING (batch_id, problem_id, method)
		WHERE j.id = $1 AND (k.repeat = 1 OR k.id = j.id AND j.keeps_own_solutions) ORDER BY k.id <> j.id, k.id LIMIT 1`, id)
}

// A storedBlock says where a block is, and how large.
type storedBlock struct {
	Shard, Dispatch, Number int32
	Boards, Width           int64
	// SubmittedAt tells its job from any other that gets the same id after a failover.
	SubmittedAt time.Time
}

// submittedAt is when job $1 was submitted.
const submittedAt = `(SELECT b.created_at FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.id = $1)`

// Solutions streams the solutions that a job stored, in its method's order, after skipping some. Each solution's
// memory is reused for the next. They are fetched a piece at a time, so a slow reader holds no connection.
// If the job is deleted meanwhile, or lost in a failover, the stream ends with [ErrNotFound].
func (s *Store) Solutions(ctx context.Context, job Job, skip int64) iter.Seq2[solver.Solution, error] {
	return func(yield func(solver.Solution, error) bool) {
		blocks, err := list[storedBlock](ctx, s, "list the job's solutions", `
			SELECT k.shard, k.dispatch, k.number, k.boards, k.width, `+submittedAt+` AS submitted_at
			FROM solution_blocks k JOIN shards s ON s.job_id = k.job_id AND s.number = k.shard
			WHERE k.job_id = $1 ORDER BY s.first_unit, k.number`, job.ID)
		if err == nil && len(blocks) == 0 {
			_, err = value[JobID](ctx, s, "look for the job", `SELECT id FROM jobs WHERE id = $1`, job.ID)
		}
		if err != nil {
			yield(nil, err)
			return
		}
		const columnsInPiece = 1 << 18
		solution, toSkip := make(solver.Solution, 0, job.N), skip
		for _, block := range blocks {
			skipped := min(toSkip, block.Boards)
			toSkip -= skipped
			for first := skipped * int64(job.N); first < block.Boards*int64(job.N); first += columnsInPiece {
				piece, err := value[[]byte](ctx, s, "read solutions", `
					SELECT substring(packed FROM $5::int FOR $6::int) FROM solution_blocks
					WHERE (job_id, shard, dispatch, number) = ($1, $2, $3, $4) AND `+submittedAt+` = $7`,
					job.ID, block.Shard, block.Dispatch, block.Number, 1+first*block.Width, columnsInPiece*block.Width, block.SubmittedAt)
				if err != nil {
					yield(nil, err)
					return
				}
				for digits := range slices.Chunk(piece, int(block.Width)) {
					solution = append(solution, unpack(digits))
					if len(solution) < job.N {
						continue
					}
					if !yield(solution, nil) {
						return
					}
					solution = solution[:0]
				}
			}
		}
	}
}

// unpack reads one column's big-endian number.
func unpack(digits []byte) (column int32) {
	for _, digit := range digits {
		column = column<<8 | int32(digit)
	}
	return column
}
