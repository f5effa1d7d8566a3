package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

func init() {
	models["google-pubsub"] = &Model{
		Topic: googleTopic, Group: googleSubscription,
		Filter: func(source any, _ Scope) (filter.Filter, error) { return filter.PubSub(source) },
	}
}

// googleTopic keeps messages for a seek only if it is given a retention.
func googleTopic(t *Topic) {
	t.Hosted = true
	if t.Set.Given("retention") {
		t.keepFor(t.Set.Duration("retention"))
	}
}

func (t *Topic) keepFor(span engine.Time) {
	if t.Log == nil {
		t.Log = &engine.Log{Keep: engine.KeepAfterwards, Retention: engine.Never, MaxLength: engine.Unlimited}
	}
	t.Log.Afterwards = max(t.Log.Afterwards, span)
}

func googleSubscription(g *Group) {
	s := g.Set
	g.Store.Retention = s.Duration("retention")
	if g.Topic.Set.Given("retention") {
		s.Allow("start_from") // by a seek
		g.FromEarliest = s.Text("start_from") == "earliest"
	}
	if s.Bool("retain_acked") {
		g.Topic.keepFor(g.Store.Retention)
	}

	queue := inTurn(engine.Unlimited)
	if s.Bool("ordered") {
		queue.KeyLock = engine.OnePerKey
	}
	g.Sharing = queue
	g.take(engine.Buffer)
	g.lease(engine.LateHonoured)
	// The client libraries renew all that they hold; `extend` speaks of a running handler only.
	g.Lease.RenewBuffered = !s.Given("extend")

	if s.Given("retry_delay") || s.Given("retry_max_delay") {
		g.backOff()
		g.Failure.DelaysTimeouts = true
		if (s.IsNative("retry_delay") || !s.Given("retry_delay")) && !s.Given("retry_multiplier") {
			g.Failure.Backoff.Multiplier = 2
		}
	}
	g.Failure.DeadLetterNeedsRoute = true
	g.Failure.DeadLetter = g.Failure.DeadLetter || s.IsNative("max_deliveries")
	g.limitForDeadLetters(engine.AtReturn)
	g.KeepOrder = Advice{s.Name("ordered") + " hands out each key's messages one after another.", []scenario.Change{g.Change("ordered", true)}}
}
