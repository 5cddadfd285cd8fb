package store

import (
	"context"
	"math/big"
	"net"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A loader sends its rows once it holds this many, or this many bytes of solutions and causes.
const (
	mostRowsHeld  = 5000
	mostBytesHeld = 4 << 20
)

// A loader turns the records of one batch into rows with this installation's ids, and copies them into a transaction.
type loader struct {
	ctx      context.Context
	conn     *pgx.Conn
	problems map[ProblemID]localProblem
	workers  map[ProcessID]localWorker
	hosts    map[ProcessID]string
	// spareIDs are job ids that are reserved for the batch, and idsTaken is how many it has reserved in all.
	spareIDs []JobID
	idsTaken int

	// job is the latest job. Its row is made once its shards have been counted.
	job       *loadedJob
	jobRows   [][]any
	shardRows [][]any
	blockRows net.Buffers
	bytesHeld int

	result      ImportedBatch
	methods     []solver.Name
	shardsInAll int
}

type localProblem struct {
	ForeignID, ID ProblemID
	N             int
}

type localWorker struct {
	ForeignID, ID ProcessID
	Environment   int64
}

type loadedJob struct {
	JobRecord
	localID, recountOf JobID
	shards, shardsDone int
	// hosts are those of its own finished shards.
	hosts map[string]bool
	// turnShardsLeft is nil if the job has no searches for symmetric solutions.
	turnShardsLeft *int
	unturned       big.Int
	// latestShard has so many blocks of solutions.
	latestShard int32
	blocks      int
}

func (l *loader) add(record Record) error {
	switch {
	case record.Job != nil:
		if err := l.addJob(*record.Job); err != nil {
			return err
		}
	case record.Shard != nil:
		l.addShard(*record.Shard)
	default:
		block := Pack(l.problems[l.job.Problem].N, record.Solutions)
		l.blockRows = append(l.blockRows, block.rowStart(Ticket{Job: l.job.localID, Shard: l.job.latestShard}, l.job.blocks), block.packed)
		l.job.blocks++
		l.bytesHeld += block.Bytes()
	}
	if len(l.jobRows)+len(l.shardRows) < mostRowsHeld && l.bytesHeld < mostBytesHeld {
		return nil
	}
	return l.flush()
}

func (l *loader) addJob(record JobRecord) (err error) {
	l.endJob()
	l.job = &loadedJob{hosts: map[string]bool{}, JobRecord: record}
	l.job.localID, err = l.nextJobID()
	if err != nil {
		return err
	}
	if !slices.Contains(l.methods, record.Method) {
		l.methods = append(l.methods, record.Method)
	}
	l.bytesHeld += len(record.Cause)
	l.result.mapJob(record.ID, l.job.localID)
	if record.RecountOf != nil {
		// Until the job that it checks is found, it refers to an id that no job has, as if that job had been deleted.
		l.job.recountOf, err = l.nextJobID()
	}
	return err
}

func (b *ImportedBatch) mapJob(from, to JobID) {
	if len(b.Jobs) > 0 {
		if last := &b.Jobs[len(b.Jobs)-1]; from == last.From+JobID(last.Count) && to == last.To+JobID(last.Count) {
			last.Count++
			return
		}
	}
	b.Jobs = append(b.Jobs, JobMapping{From: from, To: to, Count: 1})
}

// nextJobID reserves more ids at a time as the batch grows, so that a large batch takes few round trips and a small one wastes no id.
func (l *loader) nextJobID() (JobID, error) {
	if len(l.spareIDs) == 0 {
		more := min(l.idsTaken/1000+1, mostRowsHeld)
		err := l.conn.QueryRow(l.ctx, `
			SELECT ARRAY(SELECT nextval((SELECT pg_get_serial_sequence('jobs', 'id')::regclass)) FROM generate_series(1, $1::int))`, more).Scan(&l.spareIDs)
		if err != nil {
			return 0, err
		}
		l.idsTaken += more
	}
	id := l.spareIDs[0]
	l.spareIDs = l.spareIDs[1:]
	return id, nil
}

var shardColumns = []string{
	"job_id", "number", "first_unit", "last_unit", "turn", "attempts", "errors", "state",
	"subtotal", "cost", "cpu_seconds", "wall_seconds", "worker_id", "kernel",
}

func (l *loader) addShard(s ShardRecord) {
	job, state, done := l.job, "waiting", 0
	if !s.Subtotal.Absent() {
		state, done = "done", 1
	}
	job.latestShard, job.blocks = s.Number, 0
	if s.Turn == "" {
		job.shards++
		job.shardsDone += done
		if done > 0 {
			job.hosts[l.hosts[s.Worker]] = true
		}
	} else {
		job.addTurnShard(s)
	}
	l.shardsInAll++
	// Its time stands in for its predicted cost, which a recount needs.
	l.shardRows = append(l.shardRows, []any{
		int64(job.localID), s.Number, s.FirstUnit, s.LastUnit, nullIfZero(string(s.Turn)), s.Attempts, nullIfZero(s.Errors), state,
		s.Subtotal, s.CPUSeconds, s.CPUSeconds, s.WallSeconds, nullIfZero(int64(l.workers[s.Worker].ID)), string(s.Kernel),
	})
}

func (j *loadedJob) addTurnShard(s ShardRecord) {
	if j.turnShardsLeft == nil {
		j.turnShardsLeft = new(0)
	}
	if s.Subtotal.Absent() {
		*j.turnShardsLeft++
		return
	}
	j.unturned.Add(&j.unturned, s.Subtotal.Int())
	if s.Turn == solver.TurnQuarter {
		j.unturned.Add(&j.unturned, s.Subtotal.Int()) // once for each direction
	}
}

var jobColumns = []string{
	"id", "batch_id", "problem_id", "board", "method", "goal", "repeat", "repeats",
	"solution_limit", "seed", "first_unit", "last_unit", "timeout_seconds", "recount_of", "partial",
	"state", "cause", "subtotal", "cut_short", "digest", "examined",
	"shards", "shards_done", "turn_shards_left", "unturned", "cost",
	"cpu_seconds", "wall_seconds", "loops", "phases", "started_at", "finished_at",
	"worker_id", "environment_id", "kernel", "mixed", "beside", "program_build", "counted_job",
	"several_hosts", "untrained", "keeps_own_solutions",
}

// endJob makes the latest job's row.
func (l *loader) endJob() {
	j := l.job
	if j == nil {
		return
	}
	worker, partial := l.workers[j.Worker], j.FirstUnit != nil || j.RecountOf != nil && j.Solutions.Absent()
	l.jobRows = append(l.jobRows, []any{
		int64(j.localID), int64(l.result.To), int64(l.problems[j.Problem].ID), j.Board, string(j.Method), string(j.Goal), j.Repeat, j.Repeats,
		nullIfZero(j.Limit), nullIfZero(j.Seed), j.FirstUnit, j.LastUnit, nullIfZero(j.TimeoutSeconds), nullIfZero(int64(j.recountOf)), partial,
		string(j.State), j.Cause, j.Subtotal, j.CutShort, CountOf(new(big.Int).SetUint64(j.Digest)), j.Examined,
		j.shards, j.shardsDone, j.turnShardsLeft, CountOf(&j.unturned), 0.0,
		j.CPUSeconds, j.WallSeconds, j.Loops, j.Phases, j.StartedAt, j.FinishedAt,
		nullIfZero(int64(worker.ID)), nullIfZero(worker.Environment), nullIfZero(string(j.Kernel)), j.Mixed, j.Beside,
		nullIfZero(j.ProgramBuild), j.RecountOf,
		len(j.hosts) > 1, j.Untrained, j.KeepsOwnSolutions,
	})
}

func nullIfZero[Value comparable](value Value) *Value {
	var zero Value
	if value == zero {
		return nil
	}
	return &value
}

func (l *loader) flush() (err error) {
	if len(l.jobRows) > 0 {
		_, err = l.conn.CopyFrom(l.ctx, pgx.Identifier{"jobs"}, jobColumns, pgx.CopyFromRows(l.jobRows))
	}
	if len(l.shardRows) > 0 && err == nil {
		_, err = l.conn.CopyFrom(l.ctx, pgx.Identifier{"shards"}, shardColumns, pgx.CopyFromRows(l.shardRows))
	}
	if len(l.blockRows) > 0 && err == nil {
		err = copyBlockRows(l.ctx, l.conn, l.blockRows)
	}
	l.jobRows, l.shardRows, l.blockRows, l.bytesHeld = nil, nil, nil, 0
	return err
}
