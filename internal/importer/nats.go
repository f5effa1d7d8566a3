package importer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// natsConfig is the configuration of a stream or a consumer, wherever it stood.
type natsConfig struct {
	*node
	// name and stream come from the configuration, or from what encloses it.
	name, stream string
}

type natsStream struct {
	*Topic
	subjects []string
	limits   *node
	consumed bool
}

func hasAny(n *node, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return yamlfile.Get(n, key) != nil })
}

// findNATS collects configurations from the shapes that the nats command and the
// server print: bare, under "config" as in an info, or in lists of either.
func findNATS(n *node, name, stream string, streams, consumers *[]natsConfig) {
	str := func(keys ...string) string { return yamlfile.String(yamlfile.Get(n, keys...)) }
	switch {
	case yamlfile.IsList(n):
		for _, item := range n.Content {
			findNATS(item, "", stream, streams, consumers)
		}
	case hasAny(n, "ack_policy", "deliver_policy", "durable_name", "ack_wait", "max_deliver", "filter_subject", "filter_subjects"):
		*consumers = append(*consumers, natsConfig{n, cmp.Or(str("durable_name"), str("name"), name), cmp.Or(str("stream_name"), stream)})
	case hasAny(n, "max_msgs", "num_replicas", "duplicate_window") && hasAny(n, "retention", "storage"),
		yamlfile.IsList(yamlfile.Get(n, "subjects")) && hasAny(n, "name", "retention", "storage") && yamlfile.IsScalar(first(yamlfile.Get(n, "subjects"))):
		*streams = append(*streams, natsConfig{node: n, name: cmp.Or(str("name"), name)})
		findNATS(yamlfile.Get(n, "consumers"), "", str("name"), streams, consumers)
	case yamlfile.IsMap(n):
		findNATS(yamlfile.Get(n, "config"), str("name"), cmp.Or(str("stream_name"), stream), streams, consumers)
		for _, key := range []string{"streams", "consumers", "account_details", "stream_detail", "consumer_detail"} {
			findNATS(yamlfile.Get(n, key), "", cmp.Or(str("config", "name"), stream), streams, consumers)
		}
	}
}

// first returns the first item of a list, or nil.
func first(n *node) *node {
	if items := yamlfile.Items(n); len(items) > 0 {
		return items[0]
	}
	return nil
}

func isNATS(root *node) bool {
	var streams, consumers []natsConfig
	findNATS(root, "", "", &streams, &consumers)
	return len(streams)+len(consumers) > 0
}

func readNATS(t *Topology) {
	var configs, consumers []natsConfig
	findNATS(t.file.Root, "", "", &configs, &consumers)
	var streams []*natsStream
	byName := map[string]*natsStream{}
	for _, c := range configs {
		if byName[c.name] == nil {
			byName[c.name] = t.readNATSStream(c)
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
			at := t.place(c.node, "stream "+name)
			t.note(at, "the stream of the consumer "+c.name+" is not in the file, so it has the default settings", "add its JSON to the file")
			s = &natsStream{Topic: t.addTopic(name, "jetstream", at)}
			byName[c.stream], streams = s, append(streams, s)
		}
		t.readNATSConsumer(c, s)
	}
	for _, s := range streams {
		if !s.consumed {
			t.note(s.At, "the file has no consumer of "+s.At.Of+", so one with the default settings is assumed", "add the consumers' JSON to the file")
			g := t.addGroup(s.Name+"-consumer", "jetstream", s.At)
			g.Elsewhere = true
			g.bind(s.Topic, s.At).sample.Subject = s.subjectFor(">")
		}
	}
}

func texts(nodes ...*node) []string {
	var all []string
	for _, n := range nodes {
		for _, item := range yamlfile.Items(n) {
			if s := yamlfile.String(item); s != "" {
				all = append(all, s)
			}
		}
	}
	return all
}

func natsFilters(c natsConfig) []string {
	return texts(yamlfile.Get(c.node, "filter_subject"), yamlfile.Get(c.node, "filter_subjects"))
}

// streamFor finds the stream of a consumer that does not name one: the last that has its subjects.
func (t *Topology) streamFor(c natsConfig, streams []*natsStream) *natsStream {
	pattern := append(natsFilters(c), ">")[0]
	fitting := slices.DeleteFunc(slices.Clone(streams), func(s *natsStream) bool { return len(streams) > 1 && s.subjectFor(pattern) == "" })
	if len(fitting) == 0 {
		return nil
	}
	found := fitting[0]
	for _, s := range fitting {
		if s.At.Line <= t.file.Pos(c.node).Line {
			found = s
		}
	}
	if len(fitting) > 1 {
		t.note(t.place(c.node, ""), "the consumer "+c.name+" names no stream, and is taken to read "+found.Name, "add stream_name to it")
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
			return subjectFor(meet(amqp(subject), amqp(pattern)), "#")
		}
	}
	if len(s.subjects) == 0 {
		return subjectFor(pattern, ">")
	}
	return ""
}

// natsField looks up a key for which zero means the default.
func (t *Topology) natsField(at Place, config *node, key string) field {
	f := t.field(at, config, key)
	if f.text() == "0" {
		f.Given, f.value = false, nil
	}
	return f
}

func (t *Topology) readNATSStream(c natsConfig) *natsStream {
	name := cmp.Or(c.name, "stream")
	at := t.place(c.node, "stream "+name)
	get := func(key string) field { return t.natsField(at, c.node, key) }
	s := &natsStream{Topic: t.addTopic(name, "jetstream", at), subjects: texts(get("subjects").value), limits: get("consumer_limits").value}
	if get("max_age").isSet() {
		t.setSpan(&s.part, "retention", get("max_age"), time.Nanosecond)
	}
	if get("max_msgs").isSet() {
		t.setCount(&s.part, "max_length", get("max_msgs"))
	}
	if s.Places["overflow"] = get("discard").hinted(`"new"`).Place; t.choice(get("discard"), "old", "new") == "new" {
		s.set("overflow", get("discard"), "reject-publish")
	}
	t.setSpan(&s.part, "dedup_window", get("duplicate_window"), time.Nanosecond)
	if policy := t.choice(get("retention"), "limits", "interest", "workqueue"); policy != "" && policy != "limits" {
		s.put("native.Retention", word(policy), "")
	}
	if t.choice(get("storage"), "file", "memory") == "memory" {
		s.put("native.Storage", word("memory"), "")
		t.flaw(get("storage").Place, "not-durable", "", "The stream "+s.Name+" is kept in memory, and is lost when its servers restart.",
			`Set storage of `+at.Of+` to "file".`, "guides/durability-and-replay.html#restarts")
	}
	t.leaveOut(get("max_bytes"), get("max_msg_size"), get("max_msgs_per_subject"), get("discard_new_per_subject"),
		get("mirror"), get("sources"), get("republish"), get("subject_transform"), get("sealed"))
	return s
}

func (t *Topology) readNATSConsumer(c natsConfig, s *natsStream) {
	name := cmp.Or(c.name, "consumer")
	at := t.place(c.node, "consumer "+name)
	get := func(key string) field {
		f := t.natsField(at, c.node, key)
		if inherited := t.natsField(s.At, s.limits, key); !f.Given && inherited.Given {
			return inherited
		}
		return f
	}
	g := t.addGroup(name, "jetstream", at)
	s.consumed = true
	t.bindNATS(g, c, s)
	t.setSpan(&g.part, "ack_timeout", get("ack_wait"), time.Nanosecond)
	t.setCount(&g.part, "max_deliveries", get("max_deliver"))
	t.setCount(&g.part, "max_in_flight", get("max_ack_pending"))
	t.readBackOff(g, get("backoff"))
	ack := get("ack_policy").hinted(`"explicit"`)
	switch g.Places["ack"] = ack.Place; t.choice(ack, "explicit", "all", "none", "flow_control") {
	case "none":
		g.set("ack", ack, "auto")
	case "":
		t.note(at, at.Of+" has no ack_policy, which the server reads as none and most clients as explicit", "the scenario takes explicit")
	case "all", "flow_control":
		t.note(ack.Place, "ack_policy "+ack.text()+" of "+at.Of+" is not modelled", "the scenario acknowledges each message by itself")
	}
	switch start := get("deliver_policy"); t.choice(start, "all", "new", "last", "last_per_subject", "by_start_sequence", "by_start_time") {
	case "new":
		g.set("start_from", start, "latest")
	case "last", "last_per_subject", "by_start_sequence", "by_start_time":
		t.note(start.Place, "deliver_policy "+start.text()+" of "+at.Of+" is not modelled", "the scenario delivers all")
	}
	// A durable consumer is removed too, once it has a threshold.
	threshold := get("inactive_threshold").hinted("0, and give the consumer a durable_name")
	if durable := get("durable_name").hinted("a name"); threshold.Given {
		g.set("ephemeral", threshold, "true")
		t.setSpan(&g.part, "native.InactiveThreshold", threshold, time.Nanosecond)
	} else if !durable.isSet() {
		g.Places["ephemeral"] = durable.Place
		g.put("ephemeral", word("true"), "it has no durable_name")
	}
	t.leaveOut(get("rate_limit_bps"), get("priority_groups"))
}

func (t *Topology) bindNATS(g *Group, c natsConfig, s *natsStream) {
	patterns := natsFilters(c)
	if len(patterns) == 0 {
		g.bind(s.Topic, g.At).sample.Subject = s.subjectFor(">")
	}
	f := t.field(g.At, c.node, "filter_subject")
	if !f.Given {
		f = t.field(g.At, c.node, "filter_subjects")
	}
	for _, pattern := range patterns {
		b, subject := g.bind(s.Topic, f.Place), s.subjectFor(pattern)
		if t.filterBy(b, f, pattern, filter.NATS, filter.Message{Subject: subject}); subject == "" {
			b.quiet = true
			t.flaw(f.Place, "unreached", g.Name, "No subject of the stream "+s.Name+" matches "+pattern+", so "+g.Name+" gets nothing by it.",
				"Change "+f.Name+" of "+g.At.Of+" to match one of "+strings.Join(s.subjects, ", ")+".", "guides/routing.html#unrouted-messages")
		}
	}
}

func (t *Topology) readBackOff(g *Group, f field) {
	var steps []any
	for _, item := range yamlfile.Items(f.value) {
		if d, ok := t.span(field{f.Place, item}, time.Nanosecond); ok {
			steps = append(steps, d.String())
		}
	}
	if len(steps) > 0 {
		// The first step replaces ack_wait, so that is the one to change.
		f.Name, f.Unit = "the first backoff", time.Nanosecond
		g.Places["ack_timeout"] = f.Place
		g.put("native.BackOff", data(steps), "")
	}
}
