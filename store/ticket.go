package store

// A Ticket names one dispatch of one shard. Claim, renewal and commit all
// present it, so whoever holds an older dispatch can change nothing.
type Ticket struct {
	Job      JobID `json:"job"`
	Shard    int32 `json:"shard"`
	Dispatch int32 `json:"dispatch"`
}

// ticketMatches holds if ticket t is the latest dispatch of shard s.
const ticketMatches = `s.job_id = t.job AND s.number = t.shard AND s.dispatch = t.dispatch`

// tickets is a table t of the tickets whose columns are the first three arguments.
const tickets = `unnest($1::bigint[], $2::int[], $3::int[]) AS t (job, shard, dispatch)`

type ticketColumns struct {
	jobs       []int64
	shards     []int32
	dispatches []int32
}

func columnsOf(list ...Ticket) ticketColumns {
	var columns ticketColumns
	for _, ticket := range list {
		columns.add(ticket)
	}
	return columns
}

func (c *ticketColumns) add(ticket Ticket) {
	c.jobs = append(c.jobs, int64(ticket.Job))
	c.shards = append(c.shards, ticket.Shard)
	c.dispatches = append(c.dispatches, ticket.Dispatch)
}
