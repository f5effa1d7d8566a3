package broker

import (
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/backoff"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func quorumQueue(g *Group) {
	s, queue := g.Set, g.amqpQueue()
	g.limitTries(engine.AtReturn)
	if queue.Reentry = engine.Returns; g.Failure.MaxTries == engine.Unlimited {
		queue.Reentry = engine.AtTail
	}
	if !s.Version().IsBefore(rabbitMQ43) {
		g.Failure.Counts = engine.CrashesOnly
		g.CannotCount = Advice{
			"From 4.3 a nack does not count against " + s.Name(settings.MaxDeliveries) + ". Use basic.reject, which does, or reject the message without requeueing it.",
			[]scenario.Change{g.Change(settings.OnFailure, "reject")},
		}
	}
	g.setQuorumPriorities(&queue)
	g.setDelayedRetry()
	if g.Store.Overflow == engine.RefuseDeadLetter {
		g.Store.Overflow = engine.DropOldest
		s.Ignore(settings.Overflow, "a quorum queue does not have it, and drops the oldest")
	}
	if s.Support(settings.DeadLetterStrategy); s.Text(settings.DeadLetterStrategy) == "at-least-once" {
		if g.Failure.DeadLetterWaits = g.Store.Overflow == engine.RefuseNew; !g.Failure.DeadLetterWaits {
			s.Ignore(settings.DeadLetterStrategy, "it needs "+s.Name(settings.Overflow)+" to be reject-publish")
		}
	}
	g.Sharing = queue
}

// setQuorumPriorities applies no priorities before 4.0, two until 4.3, and 32 strict ones since.
func (g *Group) setQuorumPriorities(queue *engine.Competing) {
	const highest = 31
	s := g.Set
	normal, _ := strconv.Atoi(s.Fact("normal_priority"))
	if s.Version().IsBefore(rabbitMQ43) {
		s.RefuseNative(wrongQueueType, "x-max-priority", "x-max-age")
	}
	switch {
	case s.Version().IsBefore(rabbitMQ40):
		s.Ignore(settings.Priorities, "a quorum queue has none before 4.0")
	case s.Version().IsBefore(rabbitMQ43):
		queue.Levels, queue.LowPriorityEvery = 2, 2
		queue.Level = func(priority int) int { return min(max(priority-normal, 0), 1) }
		s.Ignore(settings.Priorities, "a quorum queue always has two, and serves them two to one")
	default:
		queue.Levels, queue.Level, g.DefaultPriority = highest+1, func(priority int) int { return min(priority, highest) }, normal
		s.Ignore(settings.Priorities, "a quorum queue always has the priorities 0 to 31")
	}
}

// setDelayedRetry applies the wait of 4.3. A worker's nack is a return, which waits the shortest delay each time.
func (g *Group) setDelayedRetry() {
	s := g.Set
	keys := []settings.Key{settings.DelayedRetry, settings.DelayedRetryMin, settings.DelayedRetryMax}
	if s.Version().IsBefore(rabbitMQ43) {
		for _, key := range keys {
			s.Ignore(key, "delayed retry needs "+s.Name(settings.Version)+" 4.3")
		}
		return
	}
	s.Support(keys...)
	kind := s.Text(settings.DelayedRetry)
	if (kind == "all" || kind == "returned") && s.Given(settings.DelayedRetryMin) {
		g.Failure.Backoff = backoff.Policy{
			Delay: min(s.Duration(settings.DelayedRetryMin), backoff.Longest), Linear: true, Max: s.Duration(settings.DelayedRetryMax),
		}
		g.Failure.DelaysTimeouts = true
	}
	if kind == "failed" {
		s.Caveat(settings.DelayedRetry, "delays a message after basic.reject or a crash. The run's workers use basic.nack, and it delays nothing")
	}
}
