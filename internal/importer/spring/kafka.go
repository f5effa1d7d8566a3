package spring

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// kafka returns a client setting: under the side's properties, under Spring's own key for it, or
// under the properties of both sides, in that order of precedence.
func (c *Config) kafka(side, name, own string) topology.Field {
	names := []string{"spring.kafka." + side + ".properties." + name, "spring.kafka.properties." + name}
	if own == "" {
		return c.get(names...)
	}
	own = "spring.kafka." + side + "." + own
	if f := c.get(names[0], own, names[1]); f.Given {
		return f
	}
	return c.get(own)
}

// ConsumesKafka reports whether the application has the settings of a Kafka consumer.
func (c *Config) ConsumesKafka() bool {
	return c.has("spring.kafka.consumer", "spring.kafka.listener", "spring.kafka.retry") || c.GroupID().Given
}

// ProducesKafka reports whether the application has the settings of a Kafka producer.
func (c *Config) ProducesKafka() bool {
	return c.has("spring.kafka.producer", "spring.kafka.template") || c.kafka("producer", "acks", "acks").Given
}

// GroupID returns the consumer group.
func (c *Config) GroupID() topology.Field { return c.kafka("consumer", "group.id", "group-id") }

// DefaultTopic returns the topic that the producer sends to unless its code names one.
func (c *Config) DefaultTopic() topology.Field { return c.get("spring.kafka.template.default-topic") }

// ApplyKafkaConsumer gives a group the settings of the application's listeners.
func (c *Config) ApplyKafkaConsumer(g *topology.Group) Threads {
	t, get := c.t, func(name, own string) topology.Field { return c.kafka("consumer", name, own) }
	g.Put("client", topology.Word("spring-kafka"), "")
	t.SetCount(&g.Part, "prefetch", get("max.poll.records", "max-poll-records"))
	c.setSpan(&g.Part, "ack_timeout", c.kafka("consumer", "max.poll.interval.ms", "").Or(get("max.poll.interval.ms", "max-poll-interval")))
	reset := get("auto.offset.reset", "auto-offset-reset")
	if word := strings.ToLower(reset.Text()); word == "earliest" || word == "latest" {
		g.Set("start_from", reset, word)
	} else if t.Known(reset) {
		t.NotModelled(reset)
	}
	auto := get("enable.auto.commit", "enable-auto-commit").Hinted("false")
	if g.Places["ack"] = auto.Place; t.IsOn(auto) {
		g.Set("ack", auto, "auto")
		c.setSpan(&g.Part, "native.auto.commit.interval.ms", get("auto.commit.interval.ms", "auto-commit-interval"))
	}
	c.readAckMode(g, auto)
	if isolation := get("isolation.level", "isolation-level"); c.choice(isolation, "read_committed", "read_uncommitted") == "read_committed" {
		g.Set("isolation", isolation, "read_committed")
	}
	if instance := get("group.instance.id", ""); instance.Given {
		instance.Unknown = false // any id will do
		g.Set("static_membership", instance, "true")
	}
	c.GroupID() // which a scaler may have given already
	c.readMembership(g)
	c.readRetryTopics(g)
	c.get("spring.kafka.listener.missing-topics-fatal")
	return c.threads(c.get("spring.kafka.listener.concurrency"))
}

func (c *Config) readAckMode(g *topology.Group, auto topology.Field) {
	f := c.get("spring.kafka.listener.ack-mode")
	mode := c.choice(f, "record", "batch", "time", "count", "count_time", "manual", "manual_immediate")
	manual := strings.HasPrefix(mode, "manual")
	switch {
	case mode == "":
	case g.Value("ack") == "auto" && manual:
		c.t.AddFlaw(f.Place, topology.Refused, g.Name, "Spring refuses to start a listener with a manual ack mode while the client commits by itself ("+auto.Where()+").",
			"Set "+auto.Name+" of "+auto.Of+" to false.")
	case g.Value("ack") == "auto":
		c.t.Note(f.Place, f.Name+" of "+f.Of+" has no effect while the client commits by itself", "set enable-auto-commit to false")
	case mode == "record" || mode == "manual_immediate":
		g.Set("commit", f, "record")
	case mode == "batch" || manual:
		g.Set("commit", f, "batch")
	default:
		c.t.Note(f.Place, f.Name+" "+f.Text()+" of "+f.Of+" is not modelled", "the scenario commits after each batch")
	}
}

func (c *Config) readMembership(g *topology.Group) {
	get := func(name, own string) topology.Field { return c.kafka("consumer", name, own) }
	session, heartbeat := get("session.timeout.ms", ""), get("heartbeat.interval.ms", "heartbeat-interval")
	c.setSpan(&g.Part, "native.session.timeout.ms", session)
	limit, _ := scenario.ParseDuration(cmp.Or(g.Value("native.session.timeout.ms"), c.t.DefaultOf(topology.Kafka, "session_timeout")))
	if every, ok := c.span(heartbeat); ok && every >= limit && !session.Unknown {
		c.t.AddFlaw(heartbeat.Place, topology.Refused, g.Name, "The consumer refuses a heartbeat interval that is not below its session timeout of "+limit.String()+".",
			"Set "+heartbeat.Name+" of "+heartbeat.Of+" to a third of that timeout.")
	} else {
		c.t.NotModelled(heartbeat)
	}
	if protocol := get("group.protocol", ""); c.choice(protocol, "classic", "consumer") == "consumer" {
		g.Set("native.group.protocol", protocol, "consumer")
	}
	if assignors := get("partition.assignment.strategy", ""); c.t.Known(assignors) {
		first := append(list(assignors.Text()), "")[0] // which is the one that the group uses
		switch class := first[strings.LastIndexByte(first, '.')+1:]; class {
		case "RangeAssignor", "RoundRobinAssignor", "StickyAssignor", "CooperativeStickyAssignor":
			g.Set("native.partition.assignment.strategy", assignors, class)
		default:
			c.t.NotModelled(assignors)
		}
	}
}

// readRetryTopics reads Spring's non-blocking retries, which end in a dead-letter topic.
func (c *Config) readRetryTopics(g *topology.Group) {
	const prefix, mostTiers = "spring.kafka.retry.topic.", 100
	enabled := c.get(prefix + "enabled").Hinted("true, or give the container an error handler with a DeadLetterPublishingRecoverer")
	if g.Places["dead_letter"] = enabled.Place; !c.t.IsOn(enabled) {
		g.Caveat = "An error handler in the application's code would change this."
		return
	}
	g.Set("dead_letter", enabled, "true")
	backoff := func(key string) topology.Field { return c.get(prefix+"backoff."+key, prefix+key) }
	attempts, delay, longest, multiplier := int64(3), scenario.Duration(time.Second), scenario.Duration(30*time.Second), 1.0
	if n, ok := c.t.Number(c.get(prefix + "attempts")); ok {
		attempts = n
	}
	if d, ok := c.span(backoff("delay")); ok {
		delay = d
	}
	if d, ok := c.span(backoff("max-delay")); ok && d > delay {
		longest = d
	}
	if m, err := strconv.ParseFloat(backoff("multiplier").Text(), 64); c.t.Known(backoff("multiplier")) && err == nil && m > 1 {
		multiplier = m
	}
	var tiers []any
	for i := range min(attempts-1, mostTiers) {
		tiers = append(tiers, scenario.Duration(min(float64(delay)*math.Pow(multiplier, float64(i)), float64(min(max(longest, delay), scenario.Duration(scenario.MaxSpan))))).String())
	}
	if tiers == nil {
		g.Set("max_deliveries", c.get(prefix+"attempts"), "1")
		return
	}
	g.Put("retry.tiers", topology.Data(tiers), prefix+"attempts")
}

// ApplyKafkaProducer adds the application as a sender to a topic.
func (c *Config) ApplyKafkaProducer(to *topology.Topic) {
	t, get := c.t, func(name, own string) topology.Field { return c.kafka("producer", name, own) }
	p := t.AddSender(to, c.Name, c.At)
	p.Put("client", topology.Word("spring-kafka"), "")
	acks, retries, idempotence := get("acks", "acks").Hinted("all"), get("retries", "retries"), get("enable.idempotence", "")
	confirm := map[string]string{"0": "none", "1": "leader", "-1": "all", "all": "all"}[t.Choice(acks, "0", "1", "-1", "all")]
	if p.Places["confirm"] = acks.Place; confirm != "" {
		p.Set("confirm", acks, confirm)
	}
	times, limited := t.Number(retries)
	if limited {
		p.Set("resend", retries, strconv.FormatBool(times > 0))
	}
	c.setSpan(p, "request_timeout", get("request.timeout.ms", ""))
	c.setSpan(p, "delivery_timeout", get("delivery.timeout.ms", ""))
	weak := confirm == "none" || confirm == "leader"
	transactional := c.get("spring.kafka.producer.transaction-id-prefix", "spring.kafka.template.transaction-id-prefix")
	t.NotModelled(transactional)
	// The client turns idempotence off by itself where it conflicts, unless it was asked for.
	switch conflicts := weak || limited && times == 0; {
	case conflicts && t.IsOn(idempotence):
		t.AddFlaw(idempotence.Place, topology.Refused, "", "The producer of "+c.Name+" refuses to start: idempotence needs acks=all, and retries above 0.",
			"Set "+acks.Name+" of "+acks.Of+" to all, and leave retries at its default.")
		return
	case t.IsOff(idempotence):
		p.Set("idempotent", idempotence, "false")
	case conflicts:
		p.Put("idempotent", topology.Word("false"), "it needs acks=all and retries")
	}
	const fix = " to all, and keep min.insync.replicas at 2 or more."
	if confirm == "none" {
		t.AddFlaw(acks.Place, topology.WeakConfirm, "", "With acks=0, "+c.Name+" never learns that a send failed, so a broker's failure loses messages without trace.", "Set "+acks.Name+" of "+acks.Of+fix)
	} else if weak && to.Replicas != 1 {
		t.AddFlaw(acks.Place, topology.WeakConfirm, "", "With acks=1, a send of "+c.Name+" succeeds once the leader alone has it, so that broker's failure loses confirmed messages.", "Set "+acks.Name+" of "+acks.Of+fix)
	}
}
