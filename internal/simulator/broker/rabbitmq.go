package broker

import (
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["rabbitmq"] = &Model{Group: classicQueue, Filter: exchangeFilter, Pattern: bindingKey}
	models["rabbitmq-quorum"] = &Model{Group: quorumQueue, Filter: exchangeFilter, Pattern: bindingKey}
	models["rabbitmq-stream"] = &Model{
		Topic: retainedLog, Group: streamConsumer, Filter: exchangeFilter, Pattern: bindingKey, Partition: superStreamPartition,
	}
}

// bindingKey returns the filter for a key, or nil on an exchange that ignores keys.
func bindingKey(key string, s Scope) filter.Filter {
	switch s.Routing {
	case "direct":
		return filter.Direct(key)
	case "topic":
		return filter.Topic(key)
	}
	return nil
}

func exchangeFilter(source any, s Scope) (filter.Filter, error) {
	if key, isText := source.(string); isText && s.Routing != "headers" {
		return bindingKey(key, s), nil
	}
	if s.Routing != "headers" {
		return nil, nil
	}
	return filter.Headers(source)
}

// amqpQueue applies what classic and quorum queues have in common.
func (g *Group) amqpQueue() engine.Competing {
	s := g.Set
	s.Support(settings.TTL, settings.MaxLength, settings.Overflow, settings.DeadLetterSubject, settings.Ordered)
	g.setLease(engine.LateRefused)
	g.Lease.ClosesChannel, g.Lease.EndsWithConnection = true, true
	if g.Lease.AutoAck {
		s.Ignore(settings.Prefetch, "with automatic acks the broker sends all that it has")
	}
	g.setIntake(engine.Window)
	g.Store = engine.Store{
		Retention: engine.Never, TTL: s.Duration(settings.TTL), ExpireAtHead: true, DeadLetterDrops: true, MaxLength: s.Count(settings.MaxLength),
	}
	switch s.Text(settings.Overflow) {
	case "reject-publish":
		g.Store.Overflow = engine.RefuseNew
	case "reject-publish-dlx":
		g.Store.Overflow = engine.RefuseDeadLetter
	}
	g.Failure.DeadLetterNeedsRoute = true
	if subject, given := s.Raw(settings.DeadLetterSubject).(string); given {
		g.Failure.DeadLetterSubject = &subject
	}
	s.Ignore(settings.RetryDelay, "a nack requeues at once; to wait, dead-letter into a queue that has a TTL and dead-letters back")

	queue := sharedQueue(engine.Unlimited)
	if s.Bool(settings.Ordered) {
		queue.Choice = engine.FirstOnly
		g.Single = Advice{s.Name(settings.Ordered) + " keeps all but one on standby", []scenario.Change{g.Change(settings.Ordered, false)}}
	}
	g.KeepOrder = Advice{
		"A single active consumer (" + s.Name(settings.Ordered) + ") with a prefetch of 1 keeps the queue's order.",
		[]scenario.Change{g.Change(settings.Ordered, true), g.Change(settings.Prefetch, 1)},
	}
	return queue
}

func classicQueue(g *Group) {
	s, queue := g.Set, g.amqpQueue()
	s.Support(settings.Priorities, settings.Storage)
	if top := s.Count(settings.Priorities); top > 0 && top != engine.Unlimited {
		top = min(top, 255)
		queue.Levels, queue.Level = top+1, func(priority int) int { return min(priority, top) }
	}
	if s.Text(settings.Storage) == "memory" {
		g.Store.InMemory = engine.Unlimited
	}
	s.Ignore(settings.MaxDeliveries, "a classic queue does not count deliveries; a quorum queue has x-delivery-limit")
	g.CannotCount = Advice{
		"A classic queue has no limit: reject the message into a dead-letter exchange, or use a quorum queue.",
		[]scenario.Change{g.Change(settings.OnFailure, "reject")},
	}
	g.Sharing = queue
}

func quorumQueue(g *Group) {
	s, queue := g.Set, g.amqpQueue()
	g.limitTries(engine.AtReturn)
	if queue.Reentry = engine.Returns; g.Failure.MaxTries == engine.Unlimited {
		queue.Reentry = engine.AtTail
	}
	normal, _ := strconv.Atoi(s.Fact("normal_priority"))
	queue.Levels, queue.LowPriorityEvery = 2, 2
	queue.Level = func(priority int) int {
		if priority > normal {
			return 1
		}
		return 0
	}
	s.Ignore(settings.Priorities, "a quorum queue always has two, and serves them two to one")
	if g.Store.Overflow == engine.RefuseDeadLetter {
		g.Store.Overflow = engine.DropOldest
		s.Ignore(settings.Overflow, "a quorum queue does not have it, and drops the oldest")
	}
	g.Sharing = queue
}

// superStreamSeed is the one that every stream client hashes with.
const superStreamSeed = 104729

func superStreamPartition(key string, partitions int) int {
	return int(keyhash.Murmur3(key, superStreamSeed) % uint32(partitions))
}

// streamConsumer is a named single active consumer of each partition.
func streamConsumer(g *Group) {
	g.Set.Accept(settings.Ack, "manual")
	g.readInOrder(byArrival, &engine.Membership{PollInterval: engine.Never})
}
