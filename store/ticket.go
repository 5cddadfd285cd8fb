package store

import "crypto/rand"

// A Ticket names one dispatch of one shard. Whoever holds an older dispatch can change nothing.
type Ticket struct {
	Job      JobID `json:"job"`
	Shard    int32 `json:"shard"`
	Dispatch int32 `json:"dispatch"`
}

// A Token is a random value that names one claim, or one process. Ids and dispatch numbers are
// given out again after a failover or a restore, but a token never is.
type Token string

func newToken() Token { return Token(rand.Text()) }

// A claimedTicket is a ticket, and the token of the claim that was made with it.
type claimedTicket struct {
	Ticket
	Token Token `json:"token"`
}

const (
	// tickets is a table t of the first argument, a list of tickets. Those that have been claimed have tokens.
	tickets = `jsonb_to_recordset($1) AS t (job bigint, shard int, dispatch int, token text)`
	// ticketMatches holds if ticket t is the latest dispatch of shard s.
	ticketMatches = `s.job_id = t.job AND s.number = t.shard AND s.dispatch = t.dispatch`
	// claimHolds also asks that the shard is running under t's claim. It guards all that a worker writes to a shard.
	claimHolds = ticketMatches + ` AND s.state = 'running' AND s.token = t.token`
)
