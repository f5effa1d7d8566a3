package broker

import (
	"cmp"
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/keyhash"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["kafka"] = &Model{Durability: kafkaDurability, Topic: retainedLog, Group: consumerGroup, Partition: kafkaPartition}
	models["kafka-share"] = &Model{Durability: kafkaDurability, Topic: retainedLog, Group: shareGroup, Partition: kafkaPartition}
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
	s.Support(settings.AckTimeout, settings.Protocol)
	members := &engine.Membership{
		PollInterval: s.Duration(settings.AckTimeout), SkipToEnd: !g.FromEarliest, OffsetsRetention: g.offsetsRetention(),
		// A scenario that says nothing of where to start describes a group that has been running.
		IsNew: s.Given(settings.StartFrom) || g.JoinAt > 0,
	}
	if g.autoAck() {
		s.Support(settings.CommitInterval)
		members.AutoCommit = max(s.Duration(settings.CommitInterval), 1)
	}
	assign := sticky
	if s.Text(settings.Protocol) == "classic" {
		s.Support(settings.Assignor)
		members.Eager = s.Text(settings.Assignor) != "cooperative"
		members.Cooperative = !members.Eager
		switch s.Text(settings.Assignor) {
		case "range":
			assign = byRange
		case "round-robin":
			assign = roundRobin
		}
	} else if s.Has(settings.GroupSessionTimeout) {
		// Under the consumer protocol the broker assigns, and moves one partition at a time.
		g.standIn(settings.SessionTimeout, settings.GroupSessionTimeout)
		s.RefuseNative("With group.protocol=consumer the client does not start, because the broker decides this. "+
			"The run leaves it out, and takes the session timeout from "+s.Name(settings.GroupSessionTimeout)+".",
			"session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy")
	}
	s.Support(g.Key(settings.SessionTimeout))
	members.Session = s.Duration(g.Key(settings.SessionTimeout))
	g.setKafkaMembers()
	g.readInOrder(assign, members)
}

// offsetsRetention is 0 if the group's events are over too soon for its offsets to
// expire. That spares the engine from keeping the whole log in case they do.
func (g *Group) offsetsRetention() engine.Time {
	g.Set.Support(settings.OffsetsRetention)
	kept, err := scenario.ParseDuration(cmp.Or(g.Set.Text(settings.OffsetsRetention), g.Set.Fact("offsets_retention")))
	for _, e := range g.Faults {
		if err == nil && (e.At >= kept || e.For != nil && *e.For != scenario.Forever && *e.For >= kept-e.At) {
			return max(engine.Time(kept), 1)
		}
	}
	return 0
}

// readInOrder gives each partition one reader, which retries in place and commits an offset.
func (g *Group) readInOrder(assign engine.Assignor, members *engine.Membership) {
	g.Sharing = engine.Owned{Assign: assign, InOrder: true, MaxInFlight: engine.Unlimited, Membership: members}
	g.setIntake(engine.Pull)
	g.Lease.EndsWithConnection = true
	if members.AutoCommit == 0 {
		g.Set.SupportUnlisted(settings.Commit)
		members.CommitsInPoll = g.Set.Text(settings.Commit) == "batch"
	}
	if g.Failure.Response == engine.Silence {
		g.Failure.Response = engine.PassOver
	}
	g.setBackoff()
	g.limitTries(engine.AtFailure)
	g.Set.Accept(settings.Ordered, "true")
}

func shareGroup(g *Group) {
	g.Set.Support(settings.MaxInFlight)
	queue := sharedQueue(g.Set.Count(settings.MaxInFlight))
	if g.Set.IsNative(settings.MaxInFlight) || !g.Set.Given(settings.MaxInFlight) {
		// The broker's own limit is a window on each partition, and not a count for the group.
		queue.Window, queue.MaxInFlight = max(queue.MaxInFlight, 1), engine.Unlimited
	}
	g.Sharing = queue
	g.Set.RefuseNative("The share consumer does not start with this. It is a setting of consumer groups, and the run leaves it out.",
		"auto.offset.reset", "enable.auto.commit", "session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy", "group.protocol", "isolation.level", "group.instance.id")
	if most, err := scenario.ParseCount(g.Set.Fact("max_members")); err == nil && g.Workers > int(most) {
		g.Set.Refuse(settings.Workers, "A share group has at most "+most.String()+" members, unless group.share.max.size is raised. The run uses them all.")
	}
	g.setIntake(engine.Pull)
	g.setLease(engine.LateRefused)
	g.Lease.EndsWithConnection = true
	g.limitTries(engine.AtReturn)
	g.Set.RequireLimit(settings.MaxDeliveries)
	g.KeepOrder = Advice{"Members of a share group read the same partition. A consumer group keeps each partition in order.", []scenario.Change{{Path: "broker", Value: "kafka"}}}
}
