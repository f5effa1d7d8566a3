package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["nsq"] = &Model{Durability: nsqDurability, Topic: func(t *Topic) { t.HoldsForFirst = true }, Group: channel}
}

func channel(g *Group) {
	s := g.Set
	g.Sharing = engine.Competing{Choice: engine.AtRandom, Reentry: engine.AtTail, MaxInFlight: engine.Unlimited}
	// nsqd does not release what a client held when it disconnects.
	g.setLease(engine.LateIfHeldAgain)
	if g.setIntake(engine.Window); g.Lease.AutoAck {
		g.Intake = engine.Buffer
	}

	g.setBackoff()
	if !s.Given(settings.RetryDelay) || s.IsNative(settings.RetryDelay) {
		// The client's own schedule is its delay times the attempts.
		g.Failure.Backoff.Linear = !s.Given(settings.RetryMultiplier)
		g.Failure.Backoff.Max = s.Duration(settings.RetryMaxDelay)
	}
	g.limitTries(engine.AtStart)

	s.Support(settings.MemoryQueue)
	g.Store.InMemory = s.Count(settings.MemoryQueue)
	if g.Ephemeral {
		g.Store.MaxLength, g.Store.Overflow = g.Store.InMemory, engine.DropNew
		g.Keys = map[settings.Key]settings.Key{settings.MaxLength: settings.MemoryQueue}
		if s.SupportUnlisted(settings.MaxLength); s.Given(settings.MaxLength) {
			g.Store.MaxLength, g.Keys = s.Count(settings.MaxLength), nil
		}
	}
	g.KeepOrder = Advice{Text: "NSQ promises no order: a message goes to any ready consumer, and a retry to the back."}
}
