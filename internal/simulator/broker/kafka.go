package broker

import (
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["kafka"] = &Model{Topic: retainedLog, Group: consumerGroup, Partition: kafkaPartition}
	models["kafka-share"] = &Model{Topic: retainedLog, Group: shareGroup, Partition: kafkaPartition}
}

func kafkaPartition(key string, partitions int) int {
	return int(keyhash.Murmur2(key)&math.MaxInt32) % partitions
}

// retainedLog keeps every message until its retention, read or not.
func retainedLog(t *Topic) {
	t.Set.Support(settings.Retention)
	t.Log = &engine.Log{Retention: t.Set.Duration(settings.Retention), MaxLength: engine.Unlimited}
}

func consumerGroup(g *Group) {
	s := g.Set
	s.Support(settings.SessionTimeout, settings.AckTimeout, settings.Protocol)
	members := &engine.Membership{
		Session: s.Duration(settings.SessionTimeout), PollInterval: s.Duration(settings.AckTimeout), SkipToEnd: !g.FromEarliest,
	}
	if g.autoAck() {
		s.Support(settings.CommitInterval)
		members.AutoCommit = max(s.Duration(settings.CommitInterval), 1)
	}
	// Under the consumer protocol the broker assigns, and moves one partition at a time.
	assign := sticky
	if s.Text(settings.Protocol) == "classic" {
		switch s.Support(settings.Assignor); s.Text(settings.Assignor) {
		case "range":
			assign, members.Eager = byRange, true
		case "round-robin":
			assign, members.Eager = roundRobin, true
		}
	}
	g.readInOrder(assign, members)
}

// readInOrder gives each partition one reader, which retries in place and commits an offset.
func (g *Group) readInOrder(assign engine.Assignor, members *engine.Membership) {
	g.Sharing = engine.Owned{Assign: assign, InOrder: true, MaxInFlight: engine.Unlimited, Membership: members}
	g.setIntake(engine.Pull)
	g.Lease.EndsWithConnection = true
	if g.Failure.Response == engine.Silence {
		g.Failure.Response = engine.PassOver
	}
	g.setBackoff()
	g.limitTries(engine.AtFailure)
	g.Set.Accept(settings.Ordered, "true")
}

func shareGroup(g *Group) {
	g.Set.Support(settings.MaxInFlight)
	locks := g.Set.Count(settings.MaxInFlight)
	if g.Set.IsNative(settings.MaxInFlight) || !g.Set.Given(settings.MaxInFlight) {
		locks = min(locks*max(g.Topic.Partitions, 1), engine.Unlimited) // The broker's limit is for each partition.
	}
	g.Sharing = sharedQueue(locks)
	g.setIntake(engine.Pull)
	g.setLease(engine.LateRefused)
	g.Lease.EndsWithConnection = true
	g.limitTries(engine.AtReturn)
	g.KeepOrder = Advice{"Members of a share group read the same partition. A consumer group keeps each partition in order.", []scenario.Change{{Path: "broker", Value: "kafka"}}}
}
