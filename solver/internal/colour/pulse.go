package colour

import "context"

// beatsPerPoll spaces the looks at the context about a millisecond apart.
const beatsPerPoll = 256

// A pulse notices that a context has ended, cheaply enough for inner loops.
type pulse struct {
	ctx   context.Context
	beats uint
	err   error
}

// beat marks a few microseconds of work, and reports whether to go on.
func (p *pulse) beat() bool {
	if p.beats%beatsPerPoll == 0 && p.err == nil {
		p.err = p.ctx.Err()
	}
	p.beats++
	return p.err == nil
}
