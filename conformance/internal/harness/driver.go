// Package harness runs a scenario on a real broker, in real time.
//
// It is the application: it publishes on schedule, runs the handlers, crashes
// workers and tallies what it saw. All that differs between brokers is behind
// Broker. Nothing here or in a driver models a broker or imports the simulator.
package harness

import (
	"context"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// System is all that a scenario runs on.
type System struct {
	// Topics has a Broker for each topic of the scenario, by name.
	Topics map[string]Broker
	// Restart kills the server and starts it again.
	Restart func(context.Context) error
}

// Broker is one topic on a running broker, made for one test.
type Broker interface {
	// Subscribe creates a group: a queue, a channel, a consumer or a subscription.
	Subscribe(ctx context.Context, g *Group) (Subscription, error)
	// Publish returns once the broker has answered, where it answers at all.
	Publish(ctx context.Context, m *Message) (Receipt, error)
}

// Subscription is one group on a running broker.
type Subscription interface {
	// Connect starts a client that feeds w until ctx ends.
	Connect(ctx context.Context, w *Worker) error
	// Backlog asks the broker what it has for the group.
	Backlog(ctx context.Context) (Backlog, error)
}

// An Assigner is a Subscription whose workers get their share some time after
// they connect. The test's clock starts once Assigned is true.
type Assigner interface {
	Assigned(ctx context.Context, workers int) (bool, error)
}

// A Reconnector is a Broker whose client must be told that the server has restarted.
type Reconnector interface {
	Reconnect(ctx context.Context) error
}

// An Evictor is a Subscription whose broker does not see at once that a worker
// has gone. Evict returns once the group has no members.
type Evictor interface {
	Evict(ctx context.Context) error
}

// A Rewinder is a Subscription that can read again, from the message with the number first.
type Rewinder interface {
	Rewind(ctx context.Context, first int) error
}

// A Redriver is a Subscription that can take its dead letters back.
type Redriver interface {
	Redrive(ctx context.Context) error
}

// Behaviour names something that some brokers leave to the application. The
// values are those of package coverage, which gives a broker no credit for them.
type Behaviour string

// The behaviours that the harness or a driver may have to carry out itself.
const (
	Retries         Behaviour = "retries"
	RetryDelay      Behaviour = "retry-delay"
	DeliveryLimit   Behaviour = "delivery-limit"
	DeadLetters     Behaviour = "dead-letters"
	DeadLetterTopic Behaviour = "dead-letter-topic"
	Redrive         Behaviour = "redrive"
	Retention       Behaviour = "retention"
)

// Receipt is a broker's answer to a publish.
type Receipt int

// A broker that gives no answer counts as having accepted.
const (
	Accepted Receipt = iota
	Refused
	Deduplicated
)

// Backlog is the broker's account of a group.
type Backlog struct {
	// Outstanding counts the copies that the broker has yet to see settled.
	Outstanding int
	// Parked counts those that it keeps but will not offer again.
	Parked int
	// Connected counts the workers whose copies Outstanding leaves out until
	// the broker has seen them go.
	Connected int
	// Routed lists messages that were routed to the group. It adds the ones
	// that no worker saw, and may leave out the ones that a worker did.
	Routed []int
	// Unfiltered stands in for Routed where a group takes every message that its
	// topic accepts after the group was created.
	Unfiltered bool
	// Dead lists what lies in the broker's dead-letter queue for the group.
	Dead []int
}

// Delivery is one hand-out of a message. A driver leaves out what its broker
// cannot do.
type Delivery struct {
	Message int
	// Attempt is the broker's own count of hand-outs, from 1, or 0 if it has none.
	Attempt int
	// Private marks a copy of the worker's own, which the group does not share.
	Private bool

	Ack func() error
	// Retry asks for the message again, after the scenario's delay if it has one.
	Retry func(delay time.Duration) error
	// Reject gives the message up.
	Reject func() error
	// Extend renews the lease while the handler runs.
	Extend func() error
}

// Or returns a setting, or the fallback where the scenario leaves it out.
func Or[T any](setting *T, fallback T) T {
	if setting == nil {
		return fallback
	}
	return *setting
}

// Span returns a duration setting, or 0 where it is left out or unlimited.
func Span(d *scenario.Duration) time.Duration {
	if d == nil || *d == scenario.Forever {
		return 0
	}
	return time.Duration(*d)
}

// Limit returns a count setting, or 0 where it is left out or unlimited.
func Limit(c *scenario.Count) int {
	if c == nil || *c == scenario.Unlimited {
		return 0
	}
	return int(*c)
}

// Await polls until a condition holds. Few brokers announce their state, so
// asking again is the only way to wait for it.
func Await(ctx context.Context, every time.Duration, holds func() (bool, error)) error {
	for {
		if ok, err := holds(); ok || err != nil {
			return err
		}
		if !Pause(ctx, every) {
			return context.Cause(ctx)
		}
	}
}

// Pause lets a span of the scenario's time pass. It is false if ctx ends first.
func Pause(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-timer.C:
		return ctx.Err() == nil
	}
}
