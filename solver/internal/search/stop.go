package search

import "context"

// callsPerPoll makes a StopCheck read its context about once a millisecond.
const callsPerPoll = 256

// A StopCheck notices that a context has ended or a count has failed, cheaply enough for inner loops.
type StopCheck struct {
	ctx   context.Context
	calls uint
	err   error
}

// NewStopCheck returns a StopCheck that watches ctx.
func NewStopCheck(ctx context.Context) *StopCheck { return &StopCheck{ctx: ctx} }

// KeepGoing reports whether the count should continue. Call it every few microseconds.
func (p *StopCheck) KeepGoing() bool {
	if p.calls%callsPerPoll == 0 && p.err == nil {
		p.err = p.ctx.Err()
	}
	p.calls++
	return p.err == nil
}

// Fail stops the count with that error, unless it has already stopped.
func (p *StopCheck) Fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Err says why the count has stopped, or is nil.
func (p *StopCheck) Err() error { return p.err }
