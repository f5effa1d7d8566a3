package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["rabbitmq"] = &Model{Durability: classicDurability, Topic: exchange, Group: classicQueue, Filter: exchangeFilter, Pattern: bindingKey}
	models["rabbitmq-quorum"] = &Model{Durability: quorumDurability, Topic: exchange, Group: quorumQueue, Filter: exchangeFilter, Pattern: bindingKey}
	models["rabbitmq-stream"] = &Model{
		Durability: streamDurability, Topic: streamExchange, Group: streamConsumer, Filter: exchangeFilter, Pattern: bindingKey, Partition: superStreamPartition,
	}
}

// The releases in which RabbitMQ's rules changed, and the oldest whose rules are known.
var (
	rabbitMQ313 = catalog.Version{3, 13}
	rabbitMQ40  = catalog.Version{4, 0}
	rabbitMQ43  = catalog.Version{4, 3}
)

// wrongQueueType is why the broker refuses an argument of another queue type. As a policy's key it is only ignored.
const wrongQueueType = "RabbitMQ does not declare a queue of this type with that argument. The run leaves it out."

func exchange(t *Topic) {
	s := t.Set
	s.Support(settings.Version)
	if v := s.Version(); v.IsBefore(rabbitMQ313) || rabbitMQ43.IsBefore(v) {
		s.Caveat(settings.Version, "is outside the releases whose rules are known, "+rabbitMQ313.String()+" to "+rabbitMQ43.String()+". The run follows the nearest")
	}
	if t.Routing == "consistent-hash" {
		s.Caveat(settings.Routing, "gives each subject to one binding, by weight. Which binding that is differs from the broker's choice")
	}
}

func streamExchange(t *Topic) {
	exchange(t)
	retainedLog(t)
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
	if !s.IsClients(settings.RetryDelay) {
		s.Ignore(settings.RetryDelay, "a nack requeues at once; to wait, dead-letter into a queue that has a TTL and dead-letters back")
	}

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
	g.Set.RefuseNative(wrongQueueType, "x-delivery-limit", "x-dead-letter-strategy", "x-quorum-initial-group-size", "x-max-age")
	s, queue := g.Set, g.amqpQueue()
	if !s.Version().IsBefore(rabbitMQ43) {
		g.Lease.Timeouts = nil
		s.Ignore(settings.AckTimeout, "from 4.3 only quorum queues have a consumer timeout")
	}
	s.Support(settings.Priorities, settings.Storage)
	if top := s.Count(settings.Priorities); top > 0 && top != engine.Unlimited {
		top = min(top, 255)
		queue.Levels, queue.Level = top+1, func(priority int) int { return min(priority, top) }
	}
	if s.Text(settings.Storage) == "memory" {
		g.Store.InMemory = engine.Unlimited
	}
	if !s.IsClients(settings.ClientRetries) {
		s.Ignore(settings.MaxDeliveries, "a classic queue does not count deliveries; a quorum queue has x-delivery-limit")
	}
	g.CannotCount = Advice{
		"A classic queue has no limit: reject the message into a dead-letter exchange, or use a quorum queue.",
		[]scenario.Change{g.Change(settings.OnFailure, "reject")},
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
	g.Set.RefuseNative(wrongQueueType, "x-message-ttl", "x-expires", "x-max-length", "x-overflow", "x-max-priority", "x-delivery-limit",
		"x-dead-letter-exchange", "x-dead-letter-routing-key", "x-dead-letter-strategy")
	g.readInOrder(byArrival, &engine.Membership{PollInterval: engine.Never})
}
