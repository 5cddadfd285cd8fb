package scheduler

import (
	"time"

	"github.com/robfig/cron/v3"
)

// A zonedSchedule fires at set times on the clocks of a zone, which may be put forward or back.
// The cron library alone would miss a time that the clocks skip, and fire twice at one that they repeat.
//
// A reading is what those clocks show. It is held as a time in UTC, where every reading occurs once.
type zonedSchedule struct {
	readings cron.SpecSchedule
	zone     *time.Location
}

func newZonedSchedule(times cron.SpecSchedule) zonedSchedule {
	zone := times.Location
	if zone == time.Local { // the parser's value for no zone
		zone = time.UTC
	}
	times.Location = time.UTC
	return zonedSchedule{times, zone}
}

// Next implements [cron.Schedule].
func (s zonedSchedule) Next(now time.Time) time.Time {
	const everyHour = 1<<24 - 1
	if s.readings.Hour&everyHour == everyHour {
		return s.nextShown(now)
	}
	return s.nextReached(now)
}

// nextShown is when the clocks next show one of the readings. A schedule for every hour
// thus keeps its pace: it runs through a repeated hour, and does not make up for a skipped one.
func (s zonedSchedule) nextShown(now time.Time) time.Time {
	for after, p := now, s.periodAt(now); ; after, p = p.end.Add(-time.Nanosecond), s.periodAt(p.end) {
		reading := s.readings.Next(after.Add(p.offset))
		if reading.IsZero() {
			return reading
		}
		if at := reading.Add(-p.offset); p.lastsPast(at) {
			return at
		}
	}
}

// nextReached is when the clocks next reach or pass one of the readings for the first time.
func (s zonedSchedule) nextReached(now time.Time) time.Time {
	p := s.periodAt(now)
	latest := now.Add(p.offset)
	if !p.start.IsZero() { // the clocks may have shown more before they were put back
		before := p.start.Add(-time.Nanosecond)
		latest = later(latest, before.Add(s.periodAt(before).offset))
	}
	reading := s.readings.Next(latest)
	if reading.IsZero() {
		return reading
	}
	from := now
	for !p.lastsPast(reading.Add(-p.offset)) {
		from, p = p.end, s.periodAt(p.end)
	}
	return later(from, reading.Add(-p.offset))
}

// A period is a span in which a zone's clocks do not change. A zero start or end means that it has none.
type period struct {
	start, end time.Time
	// offset is how far the clocks are ahead of UTC.
	offset time.Duration
}

func (s zonedSchedule) periodAt(t time.Time) period {
	local := t.In(s.zone)
	_, seconds := local.Zone()
	start, end := local.ZoneBounds()
	p := period{start.UTC(), end.UTC(), time.Duration(seconds) * time.Second}
	if !p.lastsPast(t) { // ZoneBounds ends the last period of a future leap year a day early
		p.end = p.end.AddDate(0, 0, 1)
	}
	return p
}

func (p period) lastsPast(t time.Time) bool { return p.end.IsZero() || p.end.After(t) }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
