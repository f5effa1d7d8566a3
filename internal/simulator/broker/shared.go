package broker

import (
	"cmp"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/backoff"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// NewTopic plans a topic, all but its ties to other topics.
func (m *Model) NewTopic(name string, s *settings.Set) *Topic {
	t := &Topic{Set: s, Model: m, Routing: cmp.Or(s.Text("routing"), "topic"), TopicPlan: &engine.TopicPlan{
		Name: name, Alternate: -1, MaxSize: s.Size("max_size"), Partition: m.Partition, StickyBytes: s.Size("batch_bytes"),
	}}
	if s.Has("partitions") {
		if t.Partitions = s.Count("partitions"); t.Partitions < 1 || t.Partitions > scenario.MaxPartitions {
			s.Fail("partitions", "that is not a number of partitions", "write from 1 to "+strconv.Itoa(scenario.MaxPartitions))
		}
	}
	if s.Has("dedup_window") {
		t.DedupWindow = s.Duration("dedup_window")
	}
	if m.Topic != nil {
		m.Topic(t)
	}
	return t
}

// NewGroup plans a group, all but its ties to topics.
func (m *Model) NewGroup(spec *scenario.Group, s *settings.Set, t *Topic) *Group {
	g := &Group{Set: s, Topic: t, GroupPlan: &engine.GroupPlan{
		Name: spec.Name, JoinAt: engine.Time(spec.JoinAt), Handler: spec.Handler, PublishTo: -1,
		FromEarliest: s.Text("start_from") == "earliest", Ephemeral: s.Bool("ephemeral"), Workers: 1, Concurrency: 1,
		Store:   engine.Store{Retention: engine.Never, TTL: engine.Never, MaxLength: engine.Unlimited},
		Failure: engine.Failure{MaxTries: engine.Unlimited, DeadLetterTo: -1},
	}}
	if s.Allow("workers"); s.Given("workers") {
		g.Workers = min(s.Count("workers"), scenario.MaxWorkers)
	}
	if spec.Concurrency != nil {
		g.Concurrency = *spec.Concurrency
	}
	s.Allow("on_failure")
	switch s.Text("on_failure") {
	case "ignore":
		g.Failure.Response = engine.Silence
	case "reject":
		g.Failure.Response = engine.GiveUp
	}
	g.Failure.DeadLetter, _ = s.DeadLetter()
	s.Imply("start_from", "latest")
	m.Group(g)
	if g.Function == nil {
		s.Ignore("runner", "Lambda is modelled on SQS, SNS and EventBridge only, so ordinary workers run")
	}
	return g
}

// autoAck is manual unless the scenario asks, whatever the broker's default.
func (g *Group) autoAck() bool {
	g.Set.Allow("ack")
	return g.Set.Given("ack") && g.Set.Text("ack") == "auto"
}

// take sets how workers come by messages. A client that fetches asks for at
// least enough to keep its handlers busy.
func (g *Group) take(intake engine.Intake) {
	g.Intake, g.Prefetch = intake, g.Set.Count("prefetch")
	if intake == engine.Pull && !g.Set.Given("prefetch") {
		g.Prefetch = max(g.Prefetch, g.Concurrency)
	}
}

// lease reads the acknowledgement, its timeout and its renewal.
func (g *Group) lease(late engine.LateAck) {
	s := g.Set
	if g.autoAck() {
		g.Lease.AutoAck = true
		return
	}
	g.Lease = engine.Lease{
		Timeouts: s.Durations("ack_timeout"), RenewRunning: s.Bool("extend"), MaxRenewal: s.Duration("max_extension"), Late: late,
	}
	if s.Text("late_ack") == "refused" {
		g.Lease.Late = engine.LateRefused
	}
	s.Imply("late_ack", [...]string{engine.LateRefused: "refused", engine.LateHonoured: "honoured", engine.LateIfHeldAgain: "refused"}[late])
}

// limit reads the most tries, and says when the broker looks at the count.
func (g *Group) limit(check engine.Checkpoint) {
	g.Failure.MaxTries, g.Failure.Check = g.Set.Count("max_deliveries"), check
}

// backOff reads the waits between tries, on a broker that can wait.
func (g *Group) backOff() {
	s := g.Set
	if s.Text("retry_delay") == "" {
		return
	}
	for _, key := range []settings.Key{"retry_multiplier", "retry_max_delay", "retry_jitter"} {
		s.Allow(key)
	}
	policy := backoff.Policy{Delay: min(s.Duration("retry_delay"), backoff.Longest), Jitter: s.Text("retry_jitter")}
	policy.Multiplier, _ = strconv.ParseFloat(s.Text("retry_multiplier"), 64)
	if policy.Max = max(policy.Delay, s.Longest("retry_delay")); s.Given("retry_max_delay") {
		policy.Max = max(s.Duration("retry_max_delay"), 1)
	}
	g.Failure.Backoff = policy
}

// inTurn is a queue that its workers take turns at.
func inTurn(maxInFlight int) engine.Competing { return engine.Competing{MaxInFlight: maxInFlight} }

// oneAtATime keeps order by giving up parallelism.
func (g *Group) oneAtATime(why string) Advice {
	return Advice{
		Text:    why + " Only one worker that holds one message at a time keeps them in order.",
		Changes: []scenario.Change{g.Change("workers", 1), g.Change("prefetch", 1)},
	}
}
