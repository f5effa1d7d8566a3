package broker

import (
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
)

func init() {
	models["rabbitmq"] = &Model{Group: classicQueue, Filter: exchangeFilter, Pattern: bindingKey}
	models["rabbitmq-quorum"] = &Model{Group: quorumQueue, Filter: exchangeFilter, Pattern: bindingKey}
	models["rabbitmq-stream"] = &Model{
		Topic: retainedLog, Group: streamConsumer, Filter: exchangeFilter, Pattern: bindingKey, Partition: superStreamPartition,
	}
}

// bindingKey is nil on the exchanges that never look at it.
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

// amqpQueue has what classic and quorum queues share.
func (g *Group) amqpQueue() engine.Competing {
	s := g.Set
	g.lease(engine.LateRefused)
	g.Lease.ClosesChannel, g.Lease.EndsWithConnection = true, true
	if g.Lease.AutoAck {
		s.Ignore("prefetch", "with automatic acks the broker sends all that it has")
	}
	g.take(engine.Window)
	g.Store = engine.Store{
		Retention: engine.Never, TTL: s.Duration("ttl"), ExpireAtHead: true, DeadLetterDrops: true, MaxLength: s.Count("max_length"),
	}
	switch s.Text("overflow") {
	case "reject-publish":
		g.Store.Overflow = engine.RefuseNew
	case "reject-publish-dlx":
		g.Store.Overflow = engine.RefuseDeadLetter
	}
	g.Failure.DeadLetterNeedsRoute = true
	if subject, given := s.Raw("dead_letter_subject").(string); given {
		g.Failure.DeadLetterSubject = &subject
	}
	s.Ignore("retry_delay", "a nack requeues at once; to wait, dead-letter into a queue that has a TTL and dead-letters back")

	queue := inTurn(engine.Unlimited)
	if s.Bool("ordered") {
		queue.Choice = engine.FirstOnly
		g.Single = Advice{s.Name("ordered") + " keeps all but one on standby", []scenario.Change{g.Change("ordered", false)}}
	}
	g.KeepOrder = Advice{
		"A single active consumer (" + s.Name("ordered") + ") with a prefetch of 1 keeps the queue's order.",
		[]scenario.Change{g.Change("ordered", true), g.Change("prefetch", 1)},
	}
	return queue
}

func classicQueue(g *Group) {
	s, queue := g.Set, g.amqpQueue()
	if top := s.Count("priorities"); top > 0 && top != engine.Unlimited {
		top = min(top, 255)
		queue.Levels, queue.Level = top+1, func(priority int) int { return min(priority, top) }
	}
	if s.Text("storage") == "memory" {
		g.Store.InMemory = engine.Unlimited
	}
	s.Ignore("max_deliveries", "a classic queue does not count deliveries; a quorum queue has x-delivery-limit")
	g.CannotCount = Advice{
		"A classic queue has no limit: reject the message into a dead-letter exchange, or use a quorum queue.",
		[]scenario.Change{g.Change("on_failure", "reject")},
	}
	g.Sharing = queue
}

func quorumQueue(g *Group) {
	s, queue := g.Set, g.amqpQueue()
	g.limit(engine.AtReturn)
	if queue.Reentry = engine.Returns; g.Failure.MaxTries == engine.Unlimited {
		queue.Reentry = engine.AtTail
	}
	normal, _ := strconv.Atoi(s.Fact("normal_priority"))
	queue.Levels, queue.Courtesy = 2, 2
	queue.Level = func(priority int) int {
		if priority > normal {
			return 1
		}
		return 0
	}
	s.Ignore("priorities", "a quorum queue always has two, and serves them two to one")
	if g.Store.Overflow == engine.RefuseDeadLetter {
		g.Store.Overflow = engine.DropOldest
		s.Ignore("overflow", "a quorum queue does not have it, and drops the oldest")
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
	g.Set.Imply("ack", "manual")
	g.readInOrder(byArrival, &engine.Membership{PollInterval: engine.Never})
}
