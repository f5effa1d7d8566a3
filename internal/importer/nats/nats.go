// Package nats reads the configuration of JetStream streams and consumers.
package nats

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// natsConfig is the configuration of a stream or a consumer, wherever it stood.
type natsConfig struct {
	*node
	// name and stream come from the configuration, or from what encloses it.
	name, stream string
}

type natsStream struct {
	*topology.Topic
	subjects []string
	limits   *node
	consumed bool
}

// collect collects configurations from the shapes that the nats command and the
// server print: bare, under "config" as in an info, or in lists of either.
func collect(n *node, name, stream string, streams, consumers *[]natsConfig) {
	str := func(keys ...string) string { return yamlfile.String(yamlfile.Get(n, keys...)) }
	switch {
	case yamlfile.IsList(n):
		for _, item := range n.Content {
			collect(item, "", stream, streams, consumers)
		}
	case topology.HasAny(n, "ack_policy", "deliver_policy", "durable_name", "ack_wait", "max_deliver", "filter_subject", "filter_subjects"):
		*consumers = append(*consumers, natsConfig{n, cmp.Or(str("durable_name"), str("name"), name), cmp.Or(str("stream_name"), stream)})
	case topology.HasAny(n, "max_msgs", "num_replicas", "duplicate_window") && topology.HasAny(n, "retention", "storage"),
		yamlfile.IsList(yamlfile.Get(n, "subjects")) && topology.HasAny(n, "name", "retention", "storage") && yamlfile.IsScalar(topology.First(yamlfile.Get(n, "subjects"))):
		*streams = append(*streams, natsConfig{node: n, name: cmp.Or(str("name"), name)})
		collect(yamlfile.Get(n, "consumers"), "", str("name"), streams, consumers)
	case yamlfile.IsMap(n):
		collect(yamlfile.Get(n, "config"), str("name"), cmp.Or(str("stream_name"), stream), streams, consumers)
		for _, key := range []string{"streams", "consumers", "account_details", "stream_detail", "consumer_detail"} {
			collect(yamlfile.Get(n, key), "", cmp.Or(str("config", "name"), stream), streams, consumers)
		}
	}
}

// Detect reports whether a document holds a stream or a consumer.
func Detect(root *node) bool {
	var streams, consumers []natsConfig
	collect(root, "", "", &streams, &consumers)
	return len(streams)+len(consumers) > 0
}

// reader reads streams and consumers into a topology.
type reader struct{ *topology.Topology }

// Read adds the streams and their consumers to a topology.
func Read(into *topology.Topology) {
	t := reader{into}
	var configs, consumers []natsConfig
	collect(t.File.Root, "", "", &configs, &consumers)
	var streams []*natsStream
	byName := map[string]*natsStream{}
	for _, c := range configs {
		if byName[c.name] == nil {
			byName[c.name] = t.readStream(c)
			streams = append(streams, byName[c.name])
		}
	}
	for _, c := range consumers {
		s := byName[c.stream]
		if c.stream == "" {
			s = t.streamFor(c, streams)
		}
		if s == nil {
			name := cmp.Or(c.stream, "stream")
			at := t.Place(c.node, "stream "+name)
			t.Note(at, "the stream of the consumer "+c.name+" is not in the file, so it has the default settings", "add its JSON to the file")
			s = &natsStream{Topic: t.AddTopic(name, "jetstream", at)}
			byName[c.stream], streams = s, append(streams, s)
		}
		t.readConsumer(c, s)
	}
	for _, s := range streams {
		if !s.consumed {
			t.Note(s.At, "the file has no consumer of "+s.At.Of+", so one with the default settings is assumed", "add the consumers' JSON to the file")
			g := t.AddGroup(s.Name+"-consumer", "jetstream", s.At)
			g.Elsewhere = true
			g.Bind(s.Topic, s.At).Sample.Subject = s.subjectFor(">")
		}
	}
}

func filtersOf(c natsConfig) []string {
	return topology.Texts(yamlfile.Get(c.node, "filter_subject"), yamlfile.Get(c.node, "filter_subjects"))
}

// streamFor finds the stream of a consumer that does not name one: the last that has its subjects.
func (t reader) streamFor(c natsConfig, streams []*natsStream) *natsStream {
	pattern := append(filtersOf(c), ">")[0]
	fitting := slices.DeleteFunc(slices.Clone(streams), func(s *natsStream) bool { return len(streams) > 1 && s.subjectFor(pattern) == "" })
	if len(fitting) == 0 {
		return nil
	}
	found := fitting[0]
	for _, s := range fitting {
		if s.At.Line <= t.File.Pos(c.node).Line {
			found = s
		}
	}
	if len(fitting) > 1 {
		t.Note(t.Place(c.node, ""), "the consumer "+c.name+" names no stream, and is taken to read "+found.Name, "add stream_name to it")
	}
	return found
}

// subjectFor returns a subject of the stream that passes a consumer's filter, or "".
func (s *natsStream) subjectFor(pattern string) string {
	amqp := func(p string) string {
		if strings.HasSuffix("."+p, ".>") {
			return strings.TrimSuffix(p, ">") + "*.#"
		}
		return p
	}
	for _, subject := range s.subjects {
		if filter.Overlap(amqp(subject), amqp(pattern)) {
			return topology.SubjectFor(topology.Meet(amqp(subject), amqp(pattern)), "#")
		}
	}
	if len(s.subjects) == 0 {
		return topology.SubjectFor(pattern, ">")
	}
	return ""
}

// nonZero looks up a key for which zero means the default.
func (t reader) nonZero(at topology.Place, config *node, key string) topology.Field {
	f := t.Field(at, config, key)
	if f.Text() == "0" {
		f.Given, f.Value = false, nil
	}
	return f
}

func (t reader) readStream(c natsConfig) *natsStream {
	name := cmp.Or(c.name, "stream")
	at := t.Place(c.node, "stream "+name)
	get := func(key string) topology.Field { return t.nonZero(at, c.node, key) }
	s := &natsStream{Topic: t.AddTopic(name, "jetstream", at), subjects: topology.Texts(get("subjects").Value), limits: get("consumer_limits").Value}
	if get("max_age").IsSet() {
		t.SetSpan(&s.Part, "retention", get("max_age"), time.Nanosecond)
	}
	if get("max_msgs").IsSet() {
		t.SetCount(&s.Part, "max_length", get("max_msgs"))
	}
	if s.Places["overflow"] = get("discard").Hinted(`"new"`).Place; t.Choice(get("discard"), "old", "new") == "new" {
		s.Set("overflow", get("discard"), "reject-publish")
	}
	t.SetSpan(&s.Part, "dedup_window", get("duplicate_window"), time.Nanosecond)
	if policy := t.Choice(get("retention"), "limits", "interest", "workqueue"); policy != "" && policy != "limits" {
		s.Put("native.Retention", topology.Word(policy), "")
	}
	if t.Choice(get("storage"), "file", "memory") == "memory" {
		s.Put("native.Storage", topology.Word("memory"), "")
		t.AddFlaw(get("storage").Place, topology.NotDurable, "", "The stream "+s.Name+" is kept in memory, and is lost when its servers restart.",
			`Set storage of `+at.Of+` to "file".`)
	}
	t.NotModelled(get("max_bytes"), get("max_msg_size"), get("max_msgs_per_subject"), get("discard_new_per_subject"),
		get("mirror"), get("sources"), get("republish"), get("subject_transform"), get("sealed"))
	return s
}

func (t reader) readConsumer(c natsConfig, s *natsStream) {
	name := cmp.Or(c.name, "consumer")
	at := t.Place(c.node, "consumer "+name)
	get := func(key string) topology.Field {
		f := t.nonZero(at, c.node, key)
		if inherited := t.nonZero(s.At, s.limits, key); !f.Given && inherited.Given {
			return inherited
		}
		return f
	}
	g := t.AddGroup(name, "jetstream", at)
	s.consumed = true
	t.bindConsumer(g, c, s)
	t.SetSpan(&g.Part, "ack_timeout", get("ack_wait"), time.Nanosecond)
	t.SetCount(&g.Part, "max_deliveries", get("max_deliver"))
	t.SetCount(&g.Part, "max_in_flight", get("max_ack_pending"))
	t.readBackOff(g, get("backoff"))
	ack := get("ack_policy").Hinted(`"explicit"`)
	switch g.Places["ack"] = ack.Place; t.Choice(ack, "explicit", "all", "none", "flow_control") {
	case "none":
		g.Set("ack", ack, "auto")
	case "":
		t.Note(at, at.Of+" has no ack_policy, which the server reads as none and most clients as explicit", "the scenario takes explicit")
	case "all", "flow_control":
		t.Note(ack.Place, "ack_policy "+ack.Text()+" of "+at.Of+" is not modelled", "the scenario acknowledges each message by itself")
	}
	switch start := get("deliver_policy"); t.Choice(start, "all", "new", "last", "last_per_subject", "by_start_sequence", "by_start_time") {
	case "new":
		g.Set("start_from", start, "latest")
	case "last", "last_per_subject", "by_start_sequence", "by_start_time":
		t.Note(start.Place, "deliver_policy "+start.Text()+" of "+at.Of+" is not modelled", "the scenario delivers all")
	}
	// A durable consumer is removed too, once it has a threshold.
	threshold := get("inactive_threshold").Hinted("0, and give the consumer a durable_name")
	if durable := get("durable_name").Hinted("a name"); threshold.Given {
		g.Set("ephemeral", threshold, "true")
		t.SetSpan(&g.Part, "native.InactiveThreshold", threshold, time.Nanosecond)
	} else if !durable.IsSet() {
		g.Places["ephemeral"] = durable.Place
		g.Put("ephemeral", topology.Word("true"), "it has no durable_name")
	}
	t.NotModelled(get("rate_limit_bps"), get("priority_groups"))
}

func (t reader) bindConsumer(g *topology.Group, c natsConfig, s *natsStream) {
	patterns := filtersOf(c)
	if len(patterns) == 0 {
		g.Bind(s.Topic, g.At).Sample.Subject = s.subjectFor(">")
	}
	f := t.Field(g.At, c.node, "filter_subject")
	if !f.Given {
		f = t.Field(g.At, c.node, "filter_subjects")
	}
	for _, pattern := range patterns {
		b, subject := g.Bind(s.Topic, f.Place), s.subjectFor(pattern)
		if t.FilterBy(b, f, pattern, filter.NATS, filter.Message{Subject: subject}); subject == "" {
			b.Quiet = true
			t.AddFlaw(f.Place, topology.Unreached, g.Name, "No subject of the stream "+s.Name+" matches "+pattern+", so "+g.Name+" gets nothing by it.",
				"Change "+f.Name+" of "+g.At.Of+" to match one of "+strings.Join(s.subjects, ", ")+".")
		}
	}
}

func (t reader) readBackOff(g *topology.Group, f topology.Field) {
	var steps []any
	for _, item := range yamlfile.Items(f.Value) {
		if d, ok := t.Span(topology.Field{Place: f.Place, Value: item}, time.Nanosecond); ok {
			steps = append(steps, d.String())
		}
	}
	if len(steps) > 0 {
		// The first step replaces ack_wait, so that is the one to change.
		f.Name, f.Unit = "the first backoff", time.Nanosecond
		g.Places["ack_timeout"] = f.Place
		g.Put("native.BackOff", topology.Data(steps), "")
	}
}
