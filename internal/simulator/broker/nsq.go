package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["nsq"] = &Model{Topic: func(t *Topic) { t.HoldsForFirst = true }, Group: channel}
}

func channel(g *Group) {
	s := g.Set
	g.Sharing = engine.Competing{Choice: engine.AtRandom, Reentry: engine.AtTail, MaxInFlight: engine.Unlimited}
	// nsqd does not release what a client held when it disconnects.
	g.lease(engine.LateIfHeldAgain)
	if g.take(engine.Window); g.Lease.AutoAck {
		g.Intake = engine.Buffer
	}

	g.backOff()
	if !s.Given("retry_delay") || s.IsNative("retry_delay") {
		// The client's own schedule is its delay times the attempts.
		g.Failure.Backoff.Linear = !s.Given("retry_multiplier")
		g.Failure.Backoff.Max = s.Duration("retry_max_delay")
	}
	g.limit(engine.AtStart)

	g.Store.InMemory = s.Count("memory_queue")
	if g.Ephemeral {
		g.Store.MaxLength, g.Store.Overflow = g.Store.InMemory, engine.DropNew
		g.Keys = map[settings.Key]settings.Key{"max_length": "memory_queue"}
		if s.Allow("max_length"); s.Given("max_length") {
			g.Store.MaxLength, g.Keys = s.Count("max_length"), nil
		}
	}
	g.KeepOrder = Advice{Text: "NSQ promises no order: a message goes to any ready consumer, and a retry to the back."}
}
