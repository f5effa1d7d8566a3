package broker

import (
	"math"
	"strconv"
	"unicode/utf16"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
)

func init() {
	models["pulsar"] = &Model{Topic: pulsarTopic, Group: pulsarSubscription, Partition: pulsarPartition}
}

// pulsarPartition is the clients' default, Java's hash of a string.
func pulsarPartition(key string, partitions int) int {
	var hash int32
	for _, unit := range utf16.Encode([]rune(key)) {
		hash = 31*hash + int32(unit)
	}
	return int(hash&math.MaxInt32) % partitions
}

// pulsarTopic keeps a backlog for ever; retention is for what has been acknowledged.
func pulsarTopic(t *Topic) {
	t.Log = &engine.Log{
		Keep: engine.KeepWhileWanted, Retention: engine.Never, Afterwards: t.Set.Duration("retention"), MaxLength: engine.Unlimited,
	}
}

func pulsarSubscription(g *Group) {
	s := g.Set
	kind := s.Text("subscription")
	if s.Allow("ordered"); !s.Given("subscription") && s.Bool("ordered") {
		kind = "key_shared"
	}
	g.share(kind)
	g.take(engine.Buffer)
	g.lease(engine.LateHonoured)
	g.Lease.FromStart, g.Lease.EndsWithConnection = true, true
	g.backOff()

	if kind == "shared" || kind == "key_shared" {
		// The limit is part of a dead-letter policy, which names a topic by default.
		g.limit(engine.AtReturn)
		g.Failure.DeadLetter = g.Failure.DeadLetter || g.Failure.MaxTries != engine.Unlimited
	} else {
		s.Ignore("max_deliveries", "only Shared and Key_Shared subscriptions count redeliveries")
		g.CannotCount = Advice{
			"Only Shared and Key_Shared subscriptions count redeliveries, so use one of those with " + s.Name("max_deliveries") + ".",
			[]scenario.Change{g.Change("subscription", "shared")},
		}
		if !s.Given("max_deliveries") {
			g.CannotCount.Changes = append(g.CannotCount.Changes, g.Change("max_deliveries", AdvisedTries))
		}
	}
	g.Failure.RestartResetsTries = true

	g.Store.TTL = s.Duration("ttl")
	g.Store.MaxLength, g.Store.LengthCountsUnacked = s.Count("max_length"), true
	if s.Text("overflow") != "drop-head" {
		g.Store.Overflow = engine.RefuseForAll
	}
}

// share picks the mechanism of a subscription type.
func (g *Group) share(kind string) {
	s := g.Set
	g.KeepOrder = Advice{Text: "A negative acknowledgement lets later messages pass on every subscription type; retry inside the handler."}
	switch kind {
	case "exclusive":
		g.Sharing = engine.Competing{Choice: engine.FirstOnly, MaxInFlight: engine.Unlimited}
		g.Single = Advice{"an Exclusive subscription admits only one", []scenario.Change{g.Change("subscription", "shared")}}
	case "failover":
		g.Sharing = engine.Owned{Assign: byArrival, MaxInFlight: engine.Unlimited}
	case "key_shared":
		points, _ := strconv.Atoi(s.Fact("ring_points"))
		g.Sharing = engine.Owned{KeyOwner: hashRing(points), MaxInFlight: s.Count("max_in_flight")}
	default:
		g.Sharing = inTurn(s.Count("max_in_flight"))
		g.KeepOrder = Advice{"A Key_Shared subscription gives each key one consumer.", []scenario.Change{g.Change("subscription", "key_shared")}}
	}
}
