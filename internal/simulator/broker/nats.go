package broker

import (
	"fmt"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["nats"] = &Model{Durability: natsDurability, Group: queueGroup, Filter: natsFilter, Pattern: natsPattern}
	models["jetstream"] = &Model{Durability: jetStreamDurability, Topic: stream, Group: pullConsumer, Filter: natsFilter, Pattern: natsPattern}
}

func natsFilter(source any, _ Scope) (filter.Filter, error) { return filter.NATS(source) }

// natsPattern also takes the final > that NATS users will type.
func natsPattern(pattern string, _ Scope) filter.Filter { return filter.Topic(SubjectPattern(pattern)) }

// SubjectPattern writes a NATS subject as the shared pattern that matches the same.
func SubjectPattern(subject string) string {
	if subject == ">" || strings.HasSuffix(subject, ".>") {
		return strings.TrimSuffix(subject, ">") + "*.#"
	}
	return subject
}

func queueGroup(g *Group) {
	pending, _ := scenario.ParseSize(g.Set.Fact("pending_bytes"))
	g.subscribeWithoutStorage(engine.Transient{MaxBytes: int64(pending)})
	g.KeepOrder = g.oneWorker("A queue group gives each message to a member at random.")
}

// subscribeWithoutStorage models a broker that stores nothing and takes no acknowledgement.
func (g *Group) subscribeWithoutStorage(sharing engine.Transient) {
	s := g.Set
	g.Sharing, g.Lease.AutoAck = sharing, true
	g.setIntake(engine.Buffer)
	if s.Given(settings.Prefetch) {
		s.Ignore(settings.MaxLength, "the only buffer is the client's, and "+s.Name(settings.Prefetch)+" sets its length")
	} else if s.SupportUnlisted(settings.MaxLength); s.Given(settings.MaxLength) {
		g.Prefetch, g.Keys = s.Count(settings.MaxLength), map[settings.Key]settings.Key{settings.Prefetch: settings.MaxLength}
	}
	s.Accept(settings.Ack, "auto")
	s.Accept(settings.Ephemeral, "true")
}

func (g *Group) oneWorker(why string) Advice {
	return Advice{why + " One worker with one handler keeps them in order.", []scenario.Change{g.Change(settings.Workers, 1), g.Change(settings.Concurrency, 1)}}
}

func stream(t *Topic) {
	s := t.Set
	s.Support(settings.Retention, settings.MaxLength, settings.Overflow, settings.Storage, settings.Policy)
	t.Log = &engine.Log{
		Retention: s.Duration(settings.Retention), MaxLength: s.Count(settings.MaxLength),
		RefuseNew: s.Text(settings.Overflow) != "drop-head", Volatile: s.Text(settings.Storage) == "memory",
	}
	if t.DedupWindow > t.Log.Retention {
		s.Refuse(settings.DedupWindow, "The window may not be longer than "+s.Name(settings.Retention)+". The run shortens it to that.")
	}
	t.DedupWindow = min(t.DedupWindow, t.Log.Retention)
	switch s.Text(settings.Policy) {
	case "interest":
		t.Log.Keep = engine.KeepWhileWanted
	case "workqueue":
		t.Log.Keep, t.Exclusive = engine.KeepUntilAcked, true
	}
}

func pullConsumer(g *Group) {
	s := g.Set
	s.Support(settings.MaxInFlight, settings.Backoff)
	queue := engine.Competing{Reentry: engine.Returns, MaxInFlight: s.Count(settings.MaxInFlight), CapCountsRetries: true}
	if s.SupportUnlisted(settings.Ordered); s.Bool(settings.Ordered) {
		queue.MaxInFlight = 1
	}
	g.Sharing = queue
	g.setIntake(engine.Pull)
	g.setLease(engine.LateHonoured)
	if steps := s.Durations(settings.Backoff); len(steps) > 0 && !g.Lease.AutoAck {
		g.Lease.Timeouts = steps
	}
	g.setBackoff()
	g.limitTries(engine.AtReturn)
	g.Failure.ParkAtLimit = true
	// The server delays a nak by moving the delivery's timestamp, and then waits for this try's step of BackOff.
	g.Failure.AddsTimeoutStep = len(g.Lease.Timeouts) > 1
	g.checkConsumer()
	if g.Ephemeral {
		s.Support(settings.IdleExpiry)
		g.Linger = s.Duration(settings.IdleExpiry)
	}
	g.KeepOrder = Advice{
		"A consumer has no key lock: only " + s.Name(settings.MaxInFlight) + " of 1, or a consumer for each subject, keeps order.",
		[]scenario.Change{g.Change(settings.MaxInFlight, 1)},
	}
}

// checkConsumer reports what the server would answer a request to create the consumer with.
func (g *Group) checkConsumer() {
	const asGiven = " The run uses it as given."
	s := g.Set
	if steps := len(s.Durations(settings.Backoff)); steps > g.Failure.MaxTries {
		s.Refuse(settings.Backoff, fmt.Sprintf("It has %d steps, and may have no more than %s (%d).", steps, s.Name(settings.MaxDeliveries), g.Failure.MaxTries)+asGiven)
	}
	if g.Topic.Exclusive && g.Lease.AutoAck {
		s.Refuse(settings.Ack, "A consumer of a work queue must acknowledge explicitly."+asGiven)
	}
	if g.Topic.Exclusive && !g.FromEarliest {
		s.Refuse(settings.StartFrom, "A consumer of a work queue must deliver all of the stream."+asGiven)
	}
}
