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
	key string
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

func (d *vhost) readQueue(n *node, defaultType string) {
	name, at := d.declaration("queue", n)
	if first := d.queues[name]; first != nil {
		d.Note(at, at.Of+" is declared twice", "the scenario takes the first")
		first.Caveat = "It is declared again at " + at.Where() + ", which is not read."
		return
	}
	q := &queue{key: name, arguments: yamlfile.Get(n, "arguments"), ttl: scenario.Forever}
	durable, autoDelete := d.Field(at, n, "durable").Hinted("true"), d.field(at, n, "auto_delete")
	if d.isTransient(durable) || d.IsOn(autoDelete) {
		defaultType = "classic"
	}
	kind := d.Choice(d.Field(at, q.arguments, "x-queue-type"), topology.SortedKeys(queueBrokers)...)
	if stated := d.Field(at, n, "type"); kind == "" && d.Known(stated) && queueBrokers[stated.Text()] != "" {
		kind = stated.Text()
	}
	kind = cmp.Or(kind, defaultType)
	q.Group = d.AddGroup(name, queueBrokers[cmp.Or(kind, "classic")], at)
	q.Kind, q.inlet = cmp.Or(kind, "classic"), &q.Part
	q.policy, q.operatorPolicy = d.policyFor(d.policies, name, q.Kind), d.policyFor(d.operatorPolicies, name, q.Kind)
	if q.Unruled = q.policy == nil; d.policyUnread {
		q.Caveat = "A policy whose pattern cannot be read may apply to it."
	}
	if d.drained[name] {
		q.Caveat = "A shovel reads it, and may be its only consumer."
	}
	d.queues[name], d.inOrder = q, append(d.inOrder, q)
	d.Queues.Add(topology.RabbitMQ+"/"+name, at.File, q.Group)
	d.checkDeclaration(q, durable, autoDelete, kind != "")
	d.NotModelled(d.lowest(q, "max-length-bytes"), d.lowest(q, "expires"))
	switch q.Kind {
	case "stream":
		d.readStream(q)
	case "quorum":
		d.readLimits(q)
		d.readQuorum(q)
	default:
		d.readLimits(q)
		d.SetCount(&q.Part, "priorities", d.Field(at, q.arguments, "x-max-priority"))
		d.SetFlag(&q.Part, "ephemeral", autoDelete)
		if d.isTransient(durable) {
			q.Set("native.durable", durable, "false")
		}
	}
	// These say where and how a queue is stored.
	d.ListUnread(at, q.arguments, "x-queue-*")
}

// readLimits reads what classic and quorum queues have in common.
func (d *vhost) readLimits(q *queue) {
	if ttl, ok := d.SetSpan(&q.Part, "ttl", d.lowest(q, "message-ttl"), time.Millisecond); ok {
		q.ttl = ttl
	}
	d.SetCount(&q.Part, "max_length", d.lowest(q, "max-length"))
	d.readOverflow(q)
	q.Keyed = d.SetFlag(&q.Part, "ordered", d.Field(q.At, q.arguments, "x-single-active-consumer"))
	d.SetSpan(&q.Part, "ack_timeout", d.lowest(q, "consumer-timeout"), time.Millisecond)
	d.readDeadLetter(q)
}

func (d *vhost) readQuorum(q *queue) {
	limit := d.lowest(q, "delivery-limit")
	limit.Offset = 1
	d.SetCount(&q.Part, "max_deliveries", limit)
	if release := d.release(); d.amongOthers && release != 0 && release < 400 && !limit.Given {
		q.Set("max_deliveries", limit, "unlimited")
	}
	strategy := d.argumentFirst(q, "dead-letter-strategy")
	if d.Choice(strategy, "at-most-once", "at-least-once") == "at-least-once" {
		if q.DeadLetter != nil && q.Value("overflow") == "reject-publish" {
			q.Set("native.x-dead-letter-strategy", strategy, "at-least-once")
		} else {
			d.Note(strategy.Place, strategy.Name+" of "+strategy.Of+" has no effect on "+q.Name+", which dead-letters at most once", "give it a dead-letter exchange, and set its overflow to reject-publish")
		}
	}
	retry, least, most := d.policyFirst(q, "delayed-retry-type"), d.lowest(q, "delayed-retry-min"), d.lowest(q, "delayed-retry-max")
	switch kind := d.Choice(retry, "disabled", "all", "failed", "returned"); {
	case kind == "" || kind == "disabled":
	case d.release() != 0 && d.release() < 403:
		d.Note(retry.Place, retry.Name+" of "+retry.Of+" has no effect before RabbitMQ 4.3", "upgrade, or wait in a retry queue")
	default:
		q.Set("native.x-delayed-retry-type", retry, kind)
		d.SetSpan(&q.Part, "native.x-delayed-retry-min", least, time.Millisecond)
		d.SetSpan(&q.Part, "native.x-delayed-retry-max", most, time.Millisecond)
	}
	if size := d.Field(q.At, q.arguments, "x-quorum-initial-group-size"); size.Text() == "1" {
		d.AddFlaw(size.Place, topology.WeakReplication, q.Name, q.Name+" has one member, so it is out of reach while that node is down, and lost with its disk.",
			"Set "+size.Name+" of "+size.Of+" to 3.")
	} else {
		d.NotModelled(size)
	}
}

func (d *vhost) readOverflow(q *queue) {
	// On a classic queue the argument wins, and on a quorum queue the policies do.
	f := d.policyFirst(q, "overflow")
	if argument := d.Field(q.At, q.arguments, "x-overflow"); q.Kind == "classic" && argument.Given {
		f = argument
	}
	q.Places["overflow"] = f.Place
	switch overflow := d.Choice(f, "drop-head", "reject-publish", "reject-publish-dlx"); {
	case overflow == "reject-publish-dlx" && q.Kind == "quorum":
		d.Note(f.Place, "a quorum queue has no reject-publish-dlx, so "+q.At.Of+" drops its oldest message", "use reject-publish")
	case overflow != "":
		q.Set("overflow", f, overflow)
	}
}

func (d *vhost) readDeadLetter(q *queue) {
	f := d.argumentFirst(q, "dead-letter-exchange").Hinted("an exchange with a queue bound to it")
	if q.Kind == "classic" {
		f.Hint += ", and have the consumer reject without requeue"
	}
	if q.Places["dead_letter"] = f.Place; !f.Given {
		return
	}
	if !d.Known(f) {
		q.Set("dead_letter", f, "true")
		return
	}
	// An operator's resources are often a part of the whole, where an export is all of it.
	if q.DeadLetterTo(f, d.exchange(f).Topic); d.Operator && d.exchange(f).undeclared {
		q.Caveat = "Its dead-letter exchange is not declared in these files."
	}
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
func (d *vhost) readStream(q *queue) {
	log := d.AddTopic(q.key, q.Broker, q.At)
	log.Internal, log.Nodes, q.inlet = true, d.Nodes, &log.Part
	q.Bind(log, q.At).Quiet = true
	age := d.policyFirst(q, "max-age")
	if !d.Known(age) {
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
