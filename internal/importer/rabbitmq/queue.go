package rabbitmq

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

var queueBrokers = map[string]string{"classic": "rabbitmq", "quorum": "rabbitmq-quorum", "stream": "rabbitmq-stream"}

type queue struct {
	*topology.Group
	// key is the name as the file has it, by which the default exchange routes.
	key, kind string
	// inlet takes the bindings: the group itself or, for a stream, its log.
	inlet *topology.Part
	ttl   scenario.Duration
	// deadLetterKey is nil if dead letters keep their own routing key.
	deadLetterKey *string
	// unbound says that only the default exchange reaches it.
	unbound bool

	arguments              *node
	policy, operatorPolicy *policy
}

func (d *definitions) readQueue(n *node, defaultType string) {
	name, at := d.declaration("queue", n)
	if d.queues[name] != nil {
		d.Note(at, at.Of+" is declared twice", "the scenario takes the first")
		return
	}
	q := &queue{key: name, arguments: yamlfile.Get(n, "arguments"), ttl: scenario.Forever}
	durable, autoDelete := d.Field(at, n, "durable").Hinted("true"), d.Field(at, n, "auto_delete")
	if d.IsOff(durable) || d.IsOn(autoDelete) {
		defaultType = "classic"
	}
	q.kind = cmp.Or(d.Choice(d.Field(at, q.arguments, "x-queue-type"), topology.SortedKeys(queueBrokers)...), defaultType)
	if stated := yamlfile.String(yamlfile.Get(n, "type")); queueBrokers[stated] != "" && yamlfile.Get(q.arguments, "x-queue-type") == nil {
		q.kind = stated
	}
	q.Group = d.AddGroup(name, queueBrokers[q.kind], at)
	q.inlet = &q.Part
	q.policy, q.operatorPolicy = d.policyFor(d.policies, name, q.kind), d.policyFor(d.operatorPolicies, name, q.kind)
	d.queues[name], d.inOrder = q, append(d.inOrder, q)
	d.NotModelled(d.lowest(q, "max-length-bytes"), d.lowest(q, "expires"))
	if q.kind == "stream" {
		d.readStream(q)
		return
	}
	if ttl, ok := d.SetSpan(&q.Part, "ttl", d.lowest(q, "message-ttl"), time.Millisecond); ok {
		q.ttl = ttl
	}
	d.SetCount(&q.Part, "max_length", d.lowest(q, "max-length"))
	d.readOverflow(q)
	q.Keyed = d.SetFlag(&q.Part, "ordered", d.Field(at, q.arguments, "x-single-active-consumer"))
	d.readDeadLetter(q)
	if q.kind == "quorum" {
		limit := d.lowest(q, "delivery-limit")
		limit.Offset = 1
		d.SetCount(&q.Part, "max_deliveries", limit)
		return
	}
	d.SetCount(&q.Part, "priorities", d.Field(at, q.arguments, "x-max-priority"))
	d.SetFlag(&q.Part, "ephemeral", autoDelete)
	if limit := d.Field(at, q.arguments, "x-delivery-limit"); limit.Given {
		d.Note(limit.Place, "x-delivery-limit has no effect on the classic "+at.Of, "make it a quorum queue")
	}
	if d.IsOff(durable) {
		q.Set("native.durable", durable, "false")
	}
}

func (d *definitions) readOverflow(q *queue) {
	f := d.argumentFirst(q, "overflow")
	if fromPolicy := d.fromPolicy(q.policy, "overflow"); q.kind == "quorum" && fromPolicy.Given {
		f = fromPolicy
	}
	q.Places["overflow"] = f.Place
	switch overflow := d.Choice(f, "drop-head", "reject-publish", "reject-publish-dlx"); {
	case overflow == "reject-publish-dlx" && q.kind == "quorum":
		d.Note(f.Place, "a quorum queue has no reject-publish-dlx, so "+q.At.Of+" drops its oldest message", "use reject-publish")
	case overflow != "":
		q.Set("overflow", f, overflow)
	}
}

func (d *definitions) readDeadLetter(q *queue) {
	f := d.argumentFirst(q, "dead-letter-exchange").Hinted("an exchange with a queue bound to it")
	if q.kind == "classic" {
		f.Hint += ", and have the consumer reject without requeue"
	}
	if q.Places["dead_letter"] = f.Place; !f.Given {
		return
	}
	q.DeadLetterTo(f, d.exchange(f).Topic)
	if key := d.argumentFirst(q, "dead-letter-routing-key"); key.Given {
		q.deadLetterKey = new(key.Text())
		q.Put("native.x-dead-letter-routing-key", topology.Text(key.Text()), "")
	}
	f.Hint = "Bind a queue to the exchange " + q.DeadLetter.Name
	if q.deadLetterKey != nil {
		f.Hint += " with the routing key " + yamlfile.Quote(*q.deadLetterKey)
	} else {
		f.Hint += " for the routing keys that reach " + q.Name + ", which dead letters keep"
	}
	if f.Text() == "" {
		f.Hint = "Set x-dead-letter-routing-key of " + q.At.Of + " to the name of a declared queue"
	}
	q.DeadLetterRoute = f.Place
}

// readStream gives a stream a log of its own, since that is where retention belongs.
func (d *definitions) readStream(q *queue) {
	log := d.AddTopic(q.key, q.Broker, q.At)
	log.Internal, q.inlet = true, &log.Part
	q.Bind(log, q.At).Quiet = true
	age := d.argumentFirst(q, "max-age")
	if !age.Given {
		return
	}
	const day = 24 * time.Hour
	units := map[string]time.Duration{"Y": 365 * day, "M": 30 * day, "D": day, "h": time.Hour, "m": time.Minute, "s": time.Second}
	unit := strings.TrimLeft(age.Text(), "0123456789")
	n, err := strconv.ParseInt(strings.TrimSuffix(age.Text(), unit), 10, 64)
	if err != nil || units[unit] == 0 {
		d.Refuse(age, "write a number and one of Y, M, D, h, m or s, as in 7D")
	} else if n <= int64(scenario.MaxSpan/units[unit]) {
		log.Set("retention", age, scenario.Duration(time.Duration(n)*units[unit]).String())
	}
}
