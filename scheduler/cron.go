package scheduler

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a container has no zone files for CRON_TZ

	"github.com/robfig/cron/v3"
)

// NextFiring returns the first time after now that a cron expression names.
// Times are UTC unless the expression begins with CRON_TZ=Zone.
func NextFiring(expression string, now time.Time) (time.Time, error) {
	schedule, err := parseCron(expression)
	if err != nil {
		return time.Time{}, fmt.Errorf(`the cron expression %q %w: write five fields such as "0 3 * * *", or @daily, or "@every 6h"`, expression, err)
	}
	next := schedule.Next(now.UTC())
	if next.IsZero() {
		return next, fmt.Errorf("the cron expression %q never fires: check its day and month", expression)
	}
	return next, nil
}

// parseCron's errors complete the sentence "the cron expression".
func parseCron(expression string) (cron.Schedule, error) {
	fields := strings.Fields(expression)
	if len(fields) == 1 && strings.Contains(fields[0], "TZ=") { // the parser would panic
		return nil, errors.New("has only a time zone")
	}
	if strings.Contains(expression, "@every -") { // the parser would make it a second
		return nil, errors.New("has a negative interval")
	}
	if last := len(fields) - 1; len(fields) >= len(timeFields) {
		fields[last] = sundayAsZero(fields[last])
	}
	schedule, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return nil, fmt.Errorf("cannot be read (%w)", err)
	}
	if times, ok := schedule.(*cron.SpecSchedule); ok {
		return newZonedSchedule(*times), nil
	}
	return schedule, nil // an interval, which no change of the clocks affects
}

var (
	dayNames = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}
	// endsOnSunday matches 7, and a range that ends in 7 or sun. It captures the range's first day, and any stride.
	endsOnSunday = regexp.MustCompile(`^(?:0?7|(\w+)-(?:0?7|sun))(?:/(\d+))?$`)
)

// sundayAsZero rewrites a day-of-week field for the parser, whose week ends on Saturday, day 6.
// So 5-7 becomes 5,6,0. What it cannot read, it leaves for the parser to refuse.
func sundayAsZero(field string) string {
	const sunday = 7
	var days []string
	for item := range strings.SplitSeq(field, ",") {
		parts := endsOnSunday.FindStringSubmatch(strings.ToLower(item))
		if parts == nil {
			days = append(days, item)
			continue
		}
		first, err := strconv.Atoi(cmp.Or(parts[1], "7"))
		if err != nil {
			first = slices.Index(dayNames, parts[1])
		}
		stride, _ := strconv.Atoi(cmp.Or(parts[2], "1"))
		// The range sun-sun is one day, not the whole week.
		if first < 0 || first > sunday || stride == 0 || first == 0 && strings.Contains(parts[0], "-sun") {
			days = append(days, item)
			continue
		}
		for day := first; day <= sunday; day += min(stride, sunday+1) {
			days = append(days, strconv.Itoa(day%sunday))
		}
	}
	return strings.Join(days, ",")
}
