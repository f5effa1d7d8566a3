package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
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
	t.Set.Support(settings.Retention)
	if t.Set.Given(settings.Retention) {
		t.retainFor(t.Set.Duration(settings.Retention))
	}
}

func (t *Topic) retainFor(span engine.Time) {
	if t.Log == nil {
		t.Log = &engine.Log{Keep: engine.KeepAfterwards, Retention: engine.Never, MaxLength: engine.Unlimited}
	}
	t.Log.Afterwards = max(t.Log.Afterwards, span)
}

func googleSubscription(g *Group) {
	s := g.Set
	s.Support(settings.Retention, settings.RetainAcked, settings.Ordered)
	g.Store.Retention = s.Duration(settings.Retention)
	if g.Topic.Set.Given(settings.Retention) {
		s.SupportUnlisted(settings.StartFrom) // A seek takes a new subscription back.
		g.FromEarliest = s.Text(settings.StartFrom) == "earliest"
	}
	if s.Bool(settings.RetainAcked) {
		g.Topic.retainFor(g.Store.Retention)
	}

	queue := sharedQueue(engine.Unlimited)
	if s.Bool(settings.Ordered) {
		queue.KeyLock = engine.OnePerKey
	}
	g.Sharing = queue
	g.setIntake(engine.Buffer)
	g.setLease(engine.LateHonoured)
	// The client libraries renew all that they hold; `extend` covers only a running handler.
	g.Lease.RenewBuffered = !g.Lease.AutoAck && !s.Given(settings.Extend)

	if s.Given(settings.RetryDelay) || s.Given(settings.RetryMaxDelay) {
		g.setBackoff()
		g.Failure.DelaysTimeouts = true
		if (s.IsNative(settings.RetryDelay) || !s.Given(settings.RetryDelay)) && !s.Given(settings.RetryMultiplier) {
			g.Failure.Backoff.Multiplier = 2
		}
	}
	g.Failure.DeadLetterNeedsRoute = true
	g.Failure.DeadLetter = g.Failure.DeadLetter || s.IsNative(settings.MaxDeliveries)
	g.limitForDeadLetters(engine.AtReturn)
	g.KeepOrder = Advice{s.Name(settings.Ordered) + " hands out each key's messages one after another.", []scenario.Change{g.Change(settings.Ordered, true)}}
}
