package broker

import (
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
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
	t.Log = &engine.Log{Retention: t.Set.Duration("retention"), MaxLength: engine.Unlimited}
}

func consumerGroup(g *Group) {
	s := g.Set
	members := &engine.Membership{
		Session: s.Duration("session_timeout"), PollInterval: s.Duration("ack_timeout"), SkipToEnd: !g.FromEarliest,
	}
	if g.autoAck() {
		members.AutoCommit = max(s.Duration("commit_interval"), 1)
	}
	// Under the consumer protocol the broker assigns, and moves one partition at a time.
	assign := sticky
	if s.Text("protocol") == "classic" {
		switch s.Text("assignor") {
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
	g.take(engine.Pull)
	g.Lease.EndsWithConnection = true
	if g.Failure.Response == engine.Silence {
		g.Failure.Response = engine.PassOver
	}
	g.backOff()
	g.limit(engine.AtFailure)
	g.Set.Imply("ordered", "true")
}

func shareGroup(g *Group) {
	locks := g.Set.Count("max_in_flight")
	if g.Set.IsNative("max_in_flight") || !g.Set.Given("max_in_flight") {
		locks = min(locks*max(g.Topic.Partitions, 1), engine.Unlimited) // the broker's limit is for each partition
	}
	g.Sharing = inTurn(locks)
	g.take(engine.Pull)
	g.lease(engine.LateRefused)
	g.Lease.EndsWithConnection = true
	g.limit(engine.AtReturn)
	g.KeepOrder = Advice{"Members of a share group read the same partition. A consumer group keeps each partition in order.", []scenario.Change{{Path: "broker", Value: "kafka"}}}
}
