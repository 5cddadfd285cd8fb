package e2e

import (
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/solver"
)

var failover = fault{
	kind: "Postgres failed over to a lagging standby", target: atPostgres, slow: true,
	prepare: (*chaos).letStandbyLag,
	inject: func(c *chaos) func() {
		c.postgres.Kill()
		return c.promoteStandby
	},
}

// letStandbyLag cuts the standby off, and lets the fleet work for a random time. Some of that work
// is on a batch that the standby does not have.
func (c *chaos) letStandbyLag() {
	// Postgres logs a sequence 32 values ahead, so ids repeat after only some failovers.
	// Altering a sequence logs its exact value, which makes them repeat after this one.
	for _, table := range []string{"batches", "jobs", "processes"} {
		c.exec(`ALTER SEQUENCE ` + value[string](c.installation, `SELECT pg_get_serial_sequence($1, 'id')`, table) + ` INCREMENT 1`)
	}
	c.standby.CatchUp()
	c.standby.Disconnect()
	c.standbyLags = true
	c.submitNext(rig.Paced, c.randomGoal(), "--priority", "1")
	time.Sleep(c.randomLength())
}

// promoteStandby ends the failover, submits a batch that takes the lost one's ids, and makes a new
// standby in place of the old primary.
func (c *chaos) promoteStandby() {
	c.standby.Promote()
	c.postgres, c.standby, c.standbyLags = c.standby, c.postgres, false
	if c.pooler != nil {
		c.pooler.SwitchTo(c.postgres.URL())
	}
	c.submitNext(rig.Paced, c.randomGoal())
	c.standby.Follow(c.postgres)
}

func (c *chaos) randomGoal() solver.Goal {
	return []solver.Goal{solver.GoalCount, solver.GoalAll}[c.random.IntN(2)]
}
