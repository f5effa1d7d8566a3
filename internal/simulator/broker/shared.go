package broker

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/backoff"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// NewTopic plans a topic. Package plan connects it to other topics afterwards.
func (m *Model) NewTopic(name string, s *settings.Set) *Topic {
	s.Support(settings.Routing, settings.MaxSize, settings.BatchBytes, settings.Partitions, settings.DedupWindow)
	t := &Topic{Set: s, Model: m, Routing: cmp.Or(s.Text(settings.Routing), "topic"), TopicPlan: &engine.TopicPlan{
		Name: name, Alternate: -1, MaxSize: s.Size(settings.MaxSize), Partition: m.Partition, StickyBytes: s.Size(settings.BatchBytes),
	}}
	if s.Has(settings.Partitions) {
		if t.Partitions = s.Count(settings.Partitions); t.Partitions < 1 || t.Partitions > scenario.MaxPartitions {
			s.Fail(settings.Partitions, "that is not a number of partitions", "write from 1 to "+strconv.Itoa(scenario.MaxPartitions))
		}
	}
	if s.Has(settings.DedupWindow) {
		t.DedupWindow = s.Duration(settings.DedupWindow)
	}
	if m.Topic != nil {
		m.Topic(t)
	}
	return t
}

// NewGroup plans a group. Package plan connects it to its topics afterwards.
func (m *Model) NewGroup(spec *scenario.Group, s *settings.Set, t *Topic, faults []scenario.Event) *Group {
	s.Support(settings.StartFrom, settings.Ephemeral, settings.DeadLetter)
	s.SupportUnlisted(settings.Workers, settings.OnFailure)
	g := &Group{Set: s, Topic: t, Faults: faults, GroupPlan: &engine.GroupPlan{
		Name: spec.Name, JoinAt: engine.Time(spec.JoinAt), Handler: spec.Handler, PublishTo: -1,
		FromEarliest: s.Text(settings.StartFrom) == "earliest", Ephemeral: s.Bool(settings.Ephemeral), Workers: 1, Concurrency: 1,
		Store:   engine.Store{Retention: engine.Never, TTL: engine.Never, MaxLength: engine.Unlimited},
		Failure: engine.Failure{MaxTries: engine.Unlimited, DeadLetterTo: -1},
	}}
	if s.Given(settings.Workers) {
		g.Workers = min(s.Count(settings.Workers), scenario.MaxWorkers)
	}
	if s.SupportUnlisted(settings.Concurrency); s.Given(settings.Concurrency) {
		g.Concurrency = min(max(s.Count(settings.Concurrency), 1), scenario.MaxWorkers)
	}
	switch s.Text(settings.OnFailure) {
	case "ignore":
		g.Failure.Response = engine.Silence
	case "reject":
		g.Failure.Response = engine.GiveUp
	}
	g.Failure.DeadLetter, _ = s.DeadLetter()
	s.Accept(settings.StartFrom, "latest")
	g.client = clientModel(s)
	if m.Group(g); g.client.Group != nil {
		g.client.Group(g)
	}
	g.setLifecycle(spec)
	g.setTiers(spec)
	if g.Function == nil {
		s.Ignore(settings.Runner, "Lambda is modelled on SQS, SNS and EventBridge only, so ordinary workers run")
	}
	return g
}

// autoAck says whether the scenario asks for automatic acknowledgements. They
// are manual otherwise, whatever the broker's default, unless the scenario names a client.
func (g *Group) autoAck() bool {
	g.Set.SupportUnlisted(settings.Ack)
	// To say when a manual commit happens is to ask for one.
	byDefault := g.Set.IsClients(settings.Ack) && !g.Set.Given(settings.Commit)
	return (g.Set.Given(settings.Ack) || byDefault) && g.Set.Text(settings.Ack) == "auto" && !g.client.AcksOnStart
}

// setIntake sets how workers get messages. A client that fetches asks for at
// least enough to keep its handlers busy.
func (g *Group) setIntake(intake engine.Intake) {
	g.Set.Support(settings.Prefetch)
	g.Intake, g.Prefetch = intake, g.Set.Count(settings.Prefetch)
	if intake == engine.Pull && !g.Set.Given(settings.Prefetch) {
		g.Prefetch = max(g.Prefetch, g.Concurrency)
	}
}

// setLease applies the acknowledgement mode, its timeout and its renewal.
func (g *Group) setLease(late engine.LateAck) {
	s := g.Set
	if g.autoAck() {
		g.Lease.AutoAck = true
		return
	}
	s.Support(settings.AckTimeout, settings.Extend, settings.MaxExtension, settings.LateAck)
	g.Lease = engine.Lease{
		Timeouts: s.Durations(settings.AckTimeout), RenewRunning: s.Bool(settings.Extend), MaxRenewal: s.Duration(settings.MaxExtension), Late: late,
	}
	if s.Text(settings.LateAck) == "refused" {
		g.Lease.Late = engine.LateRefused
	}
	if late == engine.LateHonoured {
		s.Accept(settings.LateAck, "honoured")
	} else {
		s.Accept(settings.LateAck, "refused")
	}
}

// limitTries applies the limit on deliveries, which the broker checks at the given moment.
func (g *Group) limitTries(check engine.Checkpoint) {
	g.Set.Support(settings.MaxDeliveries)
	g.Failure.MaxTries, g.Failure.Check = g.Set.Count(settings.MaxDeliveries), check
}

// setBackoff applies the waits between tries, on a broker that can wait.
func (g *Group) setBackoff() {
	s := g.Set
	if s.Support(settings.RetryDelay); s.Text(settings.RetryDelay) == "" {
		return
	}
	s.SupportUnlisted(settings.RetryMultiplier, settings.RetryMaxDelay, settings.RetryJitter)
	policy := backoff.Policy{Delay: min(s.Duration(settings.RetryDelay), backoff.Longest), Jitter: s.Text(settings.RetryJitter)}
	multiplier, _ := strconv.ParseFloat(strings.Trim(s.Text(settings.RetryMultiplier), `"`), 64)
	if multiplier > 1 {
		policy.Multiplier = min(multiplier, 1000)
	}
	if policy.Max = max(policy.Delay, s.Longest(settings.RetryDelay)); s.Given(settings.RetryMaxDelay) {
		policy.Max = max(s.Duration(settings.RetryMaxDelay), 1)
	}
	g.Failure.Backoff = policy
}

// sharedQueue hands its messages to the workers in turn.
func sharedQueue(maxInFlight int) engine.Competing { return engine.Competing{MaxInFlight: maxInFlight} }

// oneAtATime advises keeping order by giving up parallelism.
func (g *Group) oneAtATime(why string) Advice {
	return Advice{
		Text:    why + " Only one worker that holds one message at a time keeps them in order.",
		Changes: []scenario.Change{g.Change(settings.Workers, 1), g.Change(settings.Prefetch, 1)},
	}
}
