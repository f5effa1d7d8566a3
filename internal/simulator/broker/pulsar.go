package broker

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["pulsar"] = &Model{Durability: pulsarDurability, Topic: pulsarTopic, Group: pulsarSubscription, Partition: pulsarPartition}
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
	t.Set.Support(settings.Retention)
	t.Log = &engine.Log{
		Keep: engine.KeepWhileWanted, Retention: engine.Never, Afterwards: t.Set.Duration(settings.Retention), MaxLength: engine.Unlimited,
	}
}

func pulsarSubscription(g *Group) {
	s := g.Set
	s.Support(settings.Subscription, settings.TTL, settings.MaxLength, settings.Overflow)
	kind := s.Text(settings.Subscription)
	if s.Given(settings.Subscription) {
		s.Ignore(settings.Ordered, "the subscription type decides the order")
	} else if s.SupportUnlisted(settings.Ordered); s.Bool(settings.Ordered) {
		kind = "key_shared"
	}
	g.setSubscriptionType(kind)
	g.setIntake(engine.Buffer)
	g.setLease(engine.LateHonoured)
	g.Lease.FromStart, g.Lease.EndsWithConnection = true, true
	g.setBackoff()

	if kind == "shared" || kind == "key_shared" {
		// The limit is part of a dead-letter policy, which names a topic by default.
		g.limitTries(engine.AtReturn)
		s.Support(settings.MaxInFlight)
		g.Failure.DeadLetter = g.Failure.DeadLetter || g.Failure.MaxTries != engine.Unlimited
	} else {
		// With one active consumer the broker keeps order: it neither delays a message nor sends one again by itself.
		g.Store.IgnoresDelay, g.Failure.RedeliversAll = true, true
		s.Ignore(settings.MaxDeliveries, "only Shared and Key_Shared subscriptions count redeliveries")
		g.CannotCount = Advice{
			"Only Shared and Key_Shared subscriptions count redeliveries, so use one of those with " + s.Name(settings.MaxDeliveries) + ".",
			[]scenario.Change{g.Change(settings.Subscription, "shared")},
		}
		if !s.Given(settings.MaxDeliveries) {
			g.CannotCount.Changes = append(g.CannotCount.Changes, g.Change(settings.MaxDeliveries, AdvisedTries))
		}
	}
	g.Failure.RestartResetsTries = true

	g.Store.TTL = s.Duration(settings.TTL)
	g.Store.MaxLength, g.Store.LengthCountsUnacked = s.Count(settings.MaxLength), true
	if s.Text(settings.Overflow) != "drop-head" {
		g.Store.Overflow = engine.RefuseForAll
		holds := !s.Given(settings.Overflow) || s.IsNative(settings.Overflow) && strings.Contains(strings.ToLower(fmt.Sprint(s.Raw(settings.Overflow))), "hold")
		g.Topic.HoldsProducers = g.Topic.HoldsProducers || holds && g.Store.MaxLength != engine.Unlimited
	}
}

// setSubscriptionType picks the mechanism of a subscription type.
func (g *Group) setSubscriptionType(kind string) {
	s := g.Set
	g.KeepOrder = Advice{Text: "A negative acknowledgement lets later messages pass on every subscription type; retry inside the handler."}
	switch kind {
	case "exclusive":
		g.Sharing = engine.Competing{Choice: engine.FirstOnly, MaxInFlight: engine.Unlimited}
		g.Single = Advice{"an Exclusive subscription admits only one", []scenario.Change{g.Change(settings.Subscription, "shared")}}
	case "failover":
		g.Sharing = engine.Owned{Assign: byArrival, MaxInFlight: engine.Unlimited}
	case "key_shared":
		points, _ := strconv.Atoi(s.Fact("ring_points"))
		g.Sharing = engine.Owned{KeyOwner: hashRing(points), MaxInFlight: s.Count(settings.MaxInFlight)}
	default:
		g.Sharing = sharedQueue(s.Count(settings.MaxInFlight))
		g.KeepOrder = Advice{"A Key_Shared subscription gives each key one consumer.", []scenario.Change{g.Change(settings.Subscription, "key_shared")}}
	}
}
