package broker

import (
	"slices"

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
	if topic := g.Topic.Set; topic.Given(settings.Retention) {
		// A subscription can read what either it or its topic still retains.
		g.Store.Retention = max(g.Store.Retention, topic.Duration(settings.Retention))
		if topic.IsNative(settings.Retention) && !s.IsOwn(settings.Retention) {
			g.Store.Retention = max(g.Store.Retention, s.DefaultDuration(settings.Retention))
		}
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
	if g.Lease.RenewBuffered && s.Has(settings.MinExtension) {
		g.useClientDeadline()
	}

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

// useClientDeadline applies the deadline that a client library asks for, whatever the
// subscription's own. The shared ack_timeout stands for the deadline in force, so it wins.
func (g *Group) useClientDeadline() {
	s := g.Set
	if s.Given(settings.AckTimeout) && !s.IsNative(settings.AckTimeout) {
		return
	}
	s.Support(settings.MinExtension)
	g.Lease.Timeouts = s.Durations(settings.MinExtension)
	if exactlyOnce, err := scenario.ParseDuration(s.Fact("exactly_once_extension")); err == nil && g.Lease.Late == engine.LateRefused && !s.Given(settings.MinExtension) {
		g.Lease.Timeouts = []engine.Time{engine.Time(exactlyOnce)}
	}
	if s.Given(settings.AckTimeout) || s.Given(settings.MinExtension) {
		g.standIn(settings.AckTimeout, settings.MinExtension)
	}
	if !slices.Equal(g.Lease.Timeouts, s.Durations(settings.AckTimeout)) {
		s.Ignore(settings.AckTimeout, "a client library sets its own deadline, "+s.Name(settings.MinExtension)+", as it receives a message. Set extend for a worker that pulls by hand")
	}
}
