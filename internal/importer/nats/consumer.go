package nats

import (
	"cmp"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

func (t reader) readConsumer(c Config, s *stream) {
	name := cmp.Or(c.Name, "consumer")
	at := t.Place(c.Node, "consumer "+name)
	get := func(key string) topology.Field {
		return t.field(at, c, key).Or(t.field(s.At, s.config, "consumer_limits", key))
	}
	g := t.AddGroup(name, topology.JetStream, at)
	s.consumed = true
	t.Queues.Add(topology.JetStream+"/"+s.config.Name+"/"+name, at.File, g)
	t.bindConsumer(g, c, s)
	t.setSpan(&g.Part, c, "ack_timeout", get("ack_wait"))
	t.SetCount(&g.Part, "max_deliveries", get("max_deliver"))
	t.SetCount(&g.Part, "max_in_flight", get("max_ack_pending"))
	t.readBackOff(g, c, get("backoff"))
	t.readAckPolicy(g, c, get("ack_policy"), get("ack_wait").Or(get("backoff")))
	policies := []string{"all", "new", "last", "last_per_subject", "by_start_sequence", "by_start_time", "lastPerSubject", "byStartSequence", "byStartTime"}
	start := get("deliver_policy").Hinted(`"all"`)
	switch g.Places["start_from"] = start.Place; t.Choice(start, policies...) {
	case "", "all":
	case "new":
		g.Set("start_from", start, "latest")
	default:
		t.Note(start.Place, start.Name+" "+start.Text()+" of "+at.Of+" is not modelled", "the scenario delivers all")
		if s.Value("native.Retention") == "workqueue" {
			t.AddFlaw(start.Place, topology.Refused, g.Name, "A work queue refuses a consumer that does not deliver all messages.", "Set "+start.Name+" of "+at.Of+` to "all".`)
		}
	}
	// A durable consumer is removed too, once it has a threshold.
	durable := get("durable_name").Hinted("a name")
	if threshold := get("inactive_threshold").Hinted("0, and give the consumer a " + durable.Name); threshold.Given {
		g.Set("ephemeral", threshold, "true")
		t.setSpan(&g.Part, c, "native.InactiveThreshold", threshold)
	} else if !durable.IsSet() {
		g.Places["ephemeral"] = durable.Place
		g.Put("ephemeral", topology.Word("true"), "it has no "+durable.Name)
	}
	if push := get("deliver_subject"); push.Given {
		t.Note(push.Place, push.Name+" makes "+at.Of+" a push consumer, which is not modelled", "the scenario has its workers pull")
	}
	// The server prints these defaults.
	for key, usual := range map[string]string{"replay_policy": "instant", "max_waiting": "512", "pause_until": "0001-01-01T00:00:00Z"} {
		if f := get(key); f.Text() != usual {
			t.NotModelled(f)
		}
	}
	t.ListUnread(at, c.Node, unrelated)
}

func (t reader) readAckPolicy(g *topology.Group, c Config, ack, wait topology.Field) {
	ack = ack.Hinted(`"explicit"`)
	g.Places["ack"] = ack.Place
	switch policy := t.Choice(ack, "explicit", "all", "none", "flow_control"); {
	case policy == "none", c.NACK && !ack.Given: // none is NACK's default
		g.Set("ack", ack, "auto")
		return
	case !ack.Given:
		t.Note(g.At, g.At.Of+" has no ack_policy, which the server reads as none and most clients as explicit", "the scenario takes explicit")
	case policy == "all", policy == "flow_control":
		t.Note(ack.Place, ack.Name+" "+ack.Text()+" of "+g.At.Of+" is not modelled", "the scenario acknowledges each message by itself")
	}
	if c.NACK && !wait.Given {
		t.AddFlaw(wait.Place, topology.InstantTimeout, g.Name,
			"NACK's default for "+wait.Name+" is 1ns, so a message is delivered again before any handler can acknowledge it. The trials use the server's default in its place.",
			"Set "+wait.Name+" of "+wait.Of+" to more than the handler's longest time, such as 30s.")
	}
}

func (t reader) bindConsumer(g *topology.Group, c Config, s *stream) {
	f, patterns := t.filters(g.At, c)
	if !t.Known(f) {
		patterns = nil
	}
	if len(patterns) == 0 {
		g.Bind(s.Topic, g.At).Sample.Subject = s.subjectFor(">")
	}
	for _, pattern := range patterns {
		b, subject := g.Bind(s.Topic, f.Place), s.subjectFor(pattern)
		if t.FilterBy(b, f, pattern, filter.NATS, filter.Message{Subject: subject}); subject == "" && !strings.Contains(strings.Join(s.subjects, ""), "${") {
			b.Quiet = true
			t.AddFlaw(f.Place, topology.Unreached, g.Name, "No subject of the stream "+s.Name+" matches "+pattern+", so "+g.Name+" gets nothing by it.",
				"Change "+f.Name+" of "+g.At.Of+" to match one of "+strings.Join(s.subjects, ", ")+".")
		}
	}
}

func (t reader) readBackOff(g *topology.Group, c Config, f topology.Field) {
	var steps []any
	for _, item := range yamlfile.Items(f.Value) {
		if d, ok := t.Span(topology.Field{Place: f.Place, Value: item}, time.Nanosecond); ok {
			steps = append(steps, d.String())
		}
	}
	if len(steps) > 0 {
		// The first step replaces ack_wait, so that is the one to change.
		g.Places["backoff"] = f.Place
		if f.Name = "the first backoff"; !c.NACK {
			f.Unit = time.Nanosecond
		}
		g.Places["ack_timeout"] = f.Place
		g.Put("native.BackOff", topology.Data(steps), "")
	}
}
