package compat

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/nqueens-batch/queens/scheduler"
)

// firings gives the first few times after a start at which each stored schedule fires.
// It asks the scheduler's package, since the command only ever starts from the present.
func (in *installation) firings(ctx context.Context, start string) (given facts, diagnostics string) {
	const count = 6
	from, err := time.Parse(time.RFC3339, start)
	must(in.t, err)
	var list struct {
		Schedules []struct {
			Cron string `json:"cron"`
		} `json:"schedules"`
	}
	must(in.t, json.Unmarshal([]byte(in.output(ctx, "schedule list --format json")), &list))

	given = facts{}
	for _, schedule := range list.Schedules {
		at := from
		for number := 1; number <= count; number++ {
			at, err = scheduler.NextFiring(schedule.Cron, at)
			if err != nil {
				diagnostics += err.Error() + "\n"
				break
			}
			given.add(schedule.Cron, fmt.Sprintf("%d=%s", number, at.UTC().Format("Mon 2006-01-02 15:04")))
		}
	}
	return given, diagnostics
}
