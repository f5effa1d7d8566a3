package spring

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
)

// ConsumesRabbitMQ reports whether the application has the settings of a RabbitMQ listener.
func (c *Config) ConsumesRabbitMQ() bool { return c.has("spring.rabbitmq.listener") }

// UsesRabbitMQ reports whether the application has any RabbitMQ setting, if only an address.
func (c *Config) UsesRabbitMQ() bool {
	return slices.ContainsFunc(c.inOrder, func(key string) bool { return strings.HasPrefix(key, "springrabbitmq") })
}

// ProducesRabbitMQ reports whether the application has the settings of a RabbitMQ publisher.
func (c *Config) ProducesRabbitMQ() bool {
	return c.has("spring.rabbitmq.template", "spring.rabbitmq.publisher")
}

// Exchange returns where the application publishes unless its code says otherwise.
func (c *Config) Exchange() topology.Field { return c.get("spring.rabbitmq.template.exchange") }

// RoutingKey returns the key that the application publishes with unless its code gives one.
func (c *Config) RoutingKey() topology.Field { return c.get("spring.rabbitmq.template.routing-key") }

// ApplyRabbitListener gives a queue's group the settings of the application's listeners.
func (c *Config) ApplyRabbitListener(g *topology.Group) Threads {
	t := c.t
	container := cmp.Or(c.choice(c.get("spring.rabbitmq.listener.type"), "simple", "direct", "stream"), "simple")
	get := func(key string) topology.Field { return c.get("spring.rabbitmq.listener." + container + "." + key) }
	if g.Kind == "stream" || container == "stream" {
		t.Note(c.At, "the listener of "+c.Name+" reads a stream, for which its settings are not modelled", "the scenario runs without them")
		return Threads{Count: 1}
	}
	g.Put("client", topology.Word("spring-amqp"), "")
	t.SetCount(&g.Part, "prefetch", get("prefetch"))
	if g.Value("prefetch") == "0" {
		g.Set("prefetch", get("prefetch"), "unlimited")
	}
	mode := get("acknowledge-mode").Hinted("auto, which acknowledges after the listener returns")
	g.Places["ack"] = mode.Place
	switch c.choice(mode, "none", "auto", "manual") {
	case "none":
		g.Set("ack", mode, "auto")
	case "manual":
		g.InCode = true
	default:
		c.readFailures(g, get)
	}
	get("missing-queues-fatal")
	if container == "direct" {
		return c.threads(get("consumers-per-queue"))
	}
	return c.threads(get("concurrency"))
}

// readFailures reads what the container does when a listener throws.
func (c *Config) readFailures(g *topology.Group, get func(string) topology.Field) {
	requeue, retry := get("default-requeue-rejected").Hinted("false"), get("retry.enabled")
	g.Remove("on_failure") // which was assumed
	if !c.t.IsOn(retry) {
		g.Places["on_failure"] = requeue.Place
	}
	if requeue.Unknown || retry.Unknown {
		g.Caveat = "What the listener does with a failed message is unknown."
	}
	if rejects := c.t.IsOff(requeue); !c.t.IsOn(retry) {
		if rejects {
			g.Set("on_failure", requeue, "reject")
		}
		return
	}
	// The listener is called again in place, and the message is then rejected without requeue.
	const native = "native.spring.rabbitmq.listener.simple.retry."
	g.Set(native+"enabled", retry, "true")
	retries := get("retry.max-retries")
	if attempts := get("retry.max-attempts"); attempts.Given { // its name before Spring Boot 4, which counts the first try
		retries, retries.Offset = attempts, -1
	}
	if n, ok := c.t.Number(retries); ok {
		g.Set(native+"max-retries", retries, strconv.FormatInt(min(max(n+int64(retries.Offset), 0), 1_000_000), 10))
	}
	c.setSpan(&g.Part, "retry.delay", get("retry.initial-interval"))
	if f := get("retry.multiplier"); c.t.Known(f) {
		if m, err := strconv.ParseFloat(f.Text(), 64); err == nil && m > 1 {
			g.Set("retry.multiplier", f, strconv.FormatFloat(m, 'f', -1, 64))
		}
	}
	c.setSpan(&g.Part, "retry.max_delay", get("retry.max-interval"))
	get("retry.stateless")
}

// ApplyRabbitPublisher adds the application as a sender to an exchange.
func (c *Config) ApplyRabbitPublisher(to *topology.Topic) {
	p := c.t.AddSender(to, c.Name, c.At)
	f := c.get("spring.rabbitmq.publisher-confirm-type").Hinted("correlated, and have the code wait for each confirm")
	if c.t.IsOn(c.get("spring.rabbitmq.publisher-confirms")) { // its name before Spring Boot 2.2
		p.Set("confirm", c.get("spring.rabbitmq.publisher-confirms"), "all")
	} else if kind := c.choice(f, "none", "simple", "correlated"); kind == "simple" || kind == "correlated" {
		p.Set("confirm", f, "all")
	} else if !f.Unknown {
		p.Set("confirm", f, "none")
		c.t.AddFlaw(f.Place, topology.WeakConfirm, "", c.Name+" publishes without confirms, so it never learns of a message that a failing broker did not store.",
			"Set "+f.Name+" of "+f.Of+" to "+f.Hint+".").Severity = findings.Warning
	}
	if retry := c.get("spring.rabbitmq.template.retry.enabled"); c.t.IsOn(retry) {
		p.Set("resend", retry, "true")
	}
}
