package opencl

import (
	"context"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

// mostUnsent is about how many prefixes may wait on the host.
const mostUnsent = 1 << 19

// A prefixStore keeps track of the prefixes on the device. They stay there until the buffer is full.
type prefixStore struct {
	sets map[offload.PrefixSet]span
	// The buffer has sent prefixes, and unsent are to follow them. Each is its sums and its diffs.
	sent    int
	unsent  []uint64
	builder search.PrefixBuilder
	rows    []int
}

// A span is some of the store's prefixes, without the one at end.
type span struct {
	first, end int
}

func (p *prefixStore) length() int { return p.sent + len(p.unsent) }

func (p *prefixStore) reset() {
	p.sets, p.sent, p.unsent = map[offload.PrefixSet]span{}, 0, p.unsent[:0]
}

func (s *slot) sendPrefixes() error {
	p := &s.store
	err := cl.Write(s.transfers, s.buffers.prefixes, p.sent, p.unsent)
	p.sent, p.unsent = p.length(), p.unsent[:0]
	return err
}

// buildAndSearch builds a set of prefixes, and adds the searches that extend it. Whenever the buffer
// is full it searches what is there, and empties it. So a set may be of any size.
func (s *slot) buildAndSearch(ctx context.Context, set offload.PrefixSet, searches []batchSearch) error {
	p := &s.store
	first, whole := p.length(), true
	keep := func(some []search.Partial) error {
		for _, prefix := range some {
			if p.length() == s.limits.prefixes {
				if err := s.searchAndEmpty(ctx, span{first, p.length()}, searches); err != nil {
					return err
				}
				first, whole = 0, false
			}
			p.unsent = append(p.unsent, prefix.Diagonals)
		}
		if len(p.unsent) < mostUnsent {
			return nil
		}
		return s.sendPrefixes()
	}
	p.rows = search.CentreLast(p.rows[:0], set.Rows.EvenLines(), search.CentredSize(set.Rows.EvenLines()))
	p.builder.Build(p.rows, uint16(set.Columns), s.stop, func(some []search.Partial) bool {
		s.stop.Fail(keep(some))
		return s.stop.Err() == nil
	})
	if err := s.stop.Err(); err != nil {
		return err
	}
	if whole {
		p.sets[set] = span{first, p.length()}
	}
	return s.addSearches(ctx, span{first, p.length()}, searches)
}

func (s *slot) searchAndEmpty(ctx context.Context, prefixes span, searches []batchSearch) error {
	defer s.store.reset()
	if err := s.addSearches(ctx, prefixes, searches); err != nil {
		return err
	}
	return s.launchPending(ctx)
}
