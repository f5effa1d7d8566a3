package broker

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["nats"] = &Model{Group: queueGroup, Filter: natsFilter, Pattern: natsPattern}
	models["jetstream"] = &Model{Topic: stream, Group: pullConsumer, Filter: natsFilter, Pattern: natsPattern}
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
	g.unstored(engine.Transient{MaxBytes: int64(pending)})
	g.KeepOrder = g.oneWorker("A queue group gives each message to a member at random.")
}

// unstored is a subscriber to a broker that stores nothing and takes no acknowledgement.
func (g *Group) unstored(sharing engine.Transient) {
	s := g.Set
	g.Sharing, g.Lease.AutoAck = sharing, true
	g.take(engine.Buffer)
	if s.Allow("max_length"); !s.Given("prefetch") && s.Given("max_length") {
		g.Prefetch, g.Keys = s.Count("max_length"), map[settings.Key]settings.Key{"prefetch": "max_length"}
	}
	s.Imply("ack", "auto")
	s.Imply("ephemeral", "true")
}

func (g *Group) oneWorker(why string) Advice {
	return Advice{why + " One worker with one handler keeps them in order.", []scenario.Change{g.Change("workers", 1), g.Change("concurrency", 1)}}
}

func stream(t *Topic) {
	s := t.Set
	t.Log = &engine.Log{
		Retention: s.Duration("retention"), MaxLength: s.Count("max_length"),
		RefuseNew: s.Text("overflow") != "drop-head", Volatile: s.Text("storage") == "memory",
	}
	t.DedupWindow = min(t.DedupWindow, t.Log.Retention)
	switch s.Text("policy") {
	case "interest":
		t.Log.Keep = engine.KeepWhileWanted
	case "workqueue":
		t.Log.Keep, t.Exclusive = engine.KeepUntilAcked, true
	}
}

func pullConsumer(g *Group) {
	s := g.Set
	queue := engine.Competing{Reentry: engine.Returns, MaxInFlight: s.Count("max_in_flight"), CapCountsRetries: true}
	if s.Allow("ordered"); s.Bool("ordered") {
		queue.MaxInFlight = 1
	}
	g.Sharing = queue
	g.take(engine.Pull)
	g.lease(engine.LateHonoured)
	if steps := s.Durations("backoff"); len(steps) > 0 && !g.Lease.AutoAck {
		g.Lease.Timeouts = steps
	}
	g.backOff()
	g.limit(engine.AtReturn)
	g.Failure.ParkAtLimit = true
	if g.Ephemeral {
		g.Linger = s.Duration("idle_expiry")
	}
	g.KeepOrder = Advice{
		"A consumer has no key lock: only " + s.Name("max_in_flight") + " of 1, or a consumer for each subject, keeps order.",
		[]scenario.Change{g.Change("max_in_flight", 1)},
	}
}
