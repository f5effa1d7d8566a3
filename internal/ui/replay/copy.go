package replay

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// Status is where one group's copy of a message is.
type Status uint8

// The last three statuses are settled: the broker has finished with the copy.
const (
	Ready Status = iota
	InFlight
	// Retrying is a copy whose delivery ended badly, and that is not ready again yet.
	Retrying
	// Parked is a copy that the broker keeps but no longer delivers.
	Parked
	Acked
	DeadLettered
	Lost
	statusCount
)

// Settled reports whether the broker has finished with the copy.
func (s Status) Settled() bool { return s >= Acked }

// Copy is one group's copy of a message. It is small because a run may hold millions.
type Copy struct {
	attempt uint16
	Status  Status
	// Repeated says that the handler has succeeded on it more than once.
	Repeated bool
}

func (c *Copy) apply(e *result.Event) {
	c.Repeated = c.Repeated || e.Duplicate
	switch e.Kind {
	case result.Deliver:
		if !c.Status.Settled() {
			c.attempt, c.Status = uint16(e.Attempt), InFlight
		}
	case result.Fail, result.Abort, result.Timeout, result.Drop:
		// An earlier attempt may end long after the copy has gone to another worker.
		if c.Status == InFlight && c.attempt == uint16(e.Attempt) {
			c.Status = Retrying
		}
	case result.Requeue, result.Reopen:
		c.Status = Ready
	case result.Park:
		c.Status = Parked
	case result.Ack:
		c.Status = Acked
	case result.DeadLetter:
		c.Status = DeadLettered
	case result.Lose:
		c.Status = Lost
	}
}

// HandledAgain reports whether the copy was acknowledged and also handled more than once.
func (c Copy) HandledAgain() bool { return c.Repeated && c.Status == Acked }
