package scheduler

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// FirstFiring is [NextFiring] for a new schedule. It also refuses an expression that would not do what it seems to say.
// A stored schedule is not held to that, and so keeps its meaning.
func FirstFiring(expression string, now time.Time) (time.Time, error) {
	first, err := NextFiring(expression, now)
	if err != nil {
		return time.Time{}, err
	}
	if err := checkMeaning(strings.Fields(expression)); err != nil {
		return time.Time{}, fmt.Errorf("the cron expression %q %w", expression, err)
	}
	return first, nil
}

// checkMeaning takes the words of an expression that can be parsed. Its errors complete the sentence "the cron expression".
func checkMeaning(words []string) error {
	if _, zone, hasZone := strings.Cut(words[0], "TZ="); hasZone {
		if zone == "" || strings.HasPrefix(strings.ToLower(zone), "local") {
			return errors.New("names no fixed zone, and a scheduler may run anywhere: name one, as in CRON_TZ=Europe/Oslo")
		}
		words = words[1:]
	}
	if words[0] == "@every" {
		return checkInterval(words[1])
	}
	if len(words) != len(timeFields) {
		return nil // a shorthand such as @daily
	}
	for i, field := range timeFields {
		if step := longestStep(words[i]); step > field.values {
			return fmt.Errorf(`has a step of %d %s, but that field starts again after %d: write an interval, such as "@every 90m" or "@every 48h"`,
				step, field.unit, field.values)
		}
	}
	return checkDays(words[2], words[4])
}

var timeFields = [...]struct {
	unit   string
	values int
}{{"minutes", 60}, {"hours", 24}, {"days", 31}, {"months", 12}, {"days of the week", 7}}

func checkInterval(text string) error {
	if interval, _ := time.ParseDuration(text); interval < time.Second {
		return errors.New("has an interval of less than a second: write a longer one")
	}
	return nil
}

func longestStep(field string) int {
	longest := 1
	for item := range strings.SplitSeq(field, ",") {
		_, text, _ := strings.Cut(item, "/")
		step, _ := strconv.Atoi(text) // it is 0 if the item has none
		longest = max(longest, step)
	}
	return longest
}

// checkDays refuses two fields of days that crontab and the parser join differently. Both fire on a day that matches either
// field, unless one is a star. But they disagree on whether a field such as */2 is a star.
func checkDays(ofMonth, ofWeek string) error {
	isEveryDay := func(field string) bool { return field == "*" || field == "?" || field == "*/1" }
	if isEveryDay(ofMonth) || isEveryDay(ofWeek) || !strings.ContainsAny(ofMonth+ofWeek, "*?") {
		return nil
	}
	return errors.New("could mean the days that match both of its day fields, or either: " +
		"make one of them *, or for either write the days without *, as in 1-31/2")
}
