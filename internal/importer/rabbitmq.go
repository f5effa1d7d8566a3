package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// defaultExchange is RabbitMQ's own name for the exchange whose name is empty.
const defaultExchange = "amq.default"

var builtInExchanges = map[string]string{
	defaultExchange: "direct", "amq.direct": "direct", "amq.fanout": "fanout", "amq.topic": "topic",
	"amq.headers": "headers", "amq.match": "headers", "amq.rabbitmq.trace": "topic", "amq.rabbitmq.log": "topic", "amq.rabbitmq.event": "topic",
}

// definitions is one virtual host of a RabbitMQ definitions file.
type definitions struct {
	*Topology
	exchanges map[string]*exchange
	queues    map[string]*rabbitQueue
	inOrder   []*rabbitQueue
	// shovelled holds the names of the queues that a shovel fills.
	shovelled map[string]bool

	policies, operatorPolicies []*policy
}

type exchange struct {
	*Topic
	routing string
	// bound says that something is bound to it.
	bound bool
}

func isRabbitMQ(root *node) bool {
	for _, key := range []string{"queues", "exchanges", "vhosts"} {
		if list := yamlfile.Get(root, key); yamlfile.IsList(list) && (len(list.Content) == 0 || yamlfile.IsMap(list.Content[0])) {
			return true
		}
	}
	return yamlfile.Get(root, "rabbit_version") != nil || yamlfile.Get(root, "rabbitmq_version") != nil
}

func readRabbitMQ(t *Topology) {
	d := &definitions{Topology: t, exchanges: map[string]*exchange{}, queues: map[string]*rabbitQueue{}, shovelled: map[string]bool{}}
	if !d.chooseVHost() {
		return
	}
	d.noteStrays()
	d.readPolicies()
	for _, n := range d.list("exchanges") {
		d.declareExchange(n)
	}
	for _, n := range d.list("exchanges") {
		d.readAlternate(n)
	}
	defaultType := d.defaultQueueType()
	for _, n := range d.list("queues") {
		d.readQueue(n, defaultType)
	}
	for _, n := range d.list("bindings") {
		d.readBinding(n)
	}
	d.bindByName()
	d.assignRoles()
	d.findFlaws()
}

// vhostOf returns an item's virtual host. The export of a single one names none.
func vhostOf(n *node) string { return cmp.Or(yamlfile.String(yamlfile.Get(n, "vhost")), "/") }

// list returns the items of a top-level list that are in the chosen virtual host.
func (d *definitions) list(key string) []*node {
	return slices.DeleteFunc(slices.Clone(yamlfile.Items(yamlfile.Get(d.file.Root, key))), func(n *node) bool {
		if !yamlfile.IsMap(n) {
			d.file.Fail(n, "an item of "+key+" must hold keys and values", "export the definitions again")
			return true
		}
		return vhostOf(n) != d.VHost
	})
}

// chooseVHost takes the one with the most queues, unless one was asked for.
func (d *definitions) chooseVHost() bool {
	counts := map[string]int{}
	for _, n := range yamlfile.Items(yamlfile.Get(d.file.Root, "queues")) {
		counts[vhostOf(n)]++
	}
	d.VHosts = sortedKeys(counts)
	switch {
	case len(counts) == 0:
		return false
	case d.VHost == "":
		d.VHost = slices.MaxFunc(d.VHosts, func(a, b string) int { return counts[a] - counts[b] })
		if others := slices.DeleteFunc(slices.Clone(d.VHosts), func(v string) bool { return v == d.VHost }); len(others) > 0 {
			d.note(d.place(nil, ""), "only the vhost "+d.VHost+" is read, and there are queues in "+strings.Join(others, ", ")+" too", "pick another with --vhost")
		}
	case counts[d.VHost] == 0:
		d.file.Fail(nil, "there are no queues in a vhost "+yamlfile.Quote(d.VHost), diag.Suggest(d.VHost, d.VHosts))
		return false
	}
	return true
}

// noteStrays tells of bindings and policies in a virtual host without queues, which is likely mistyped.
func (d *definitions) noteStrays() {
	for _, key := range []string{"bindings", "policies"} {
		for _, n := range yamlfile.Items(yamlfile.Get(d.file.Root, key)) {
			if _, known := slices.BinarySearch(d.VHosts, vhostOf(n)); !known {
				d.note(d.place(n, ""), "this item of "+key+" is in the vhost "+vhostOf(n)+", which has no queues", "check the name of its vhost")
			}
		}
	}
}

func (d *definitions) defaultQueueType() string {
	holder := d.file.Root
	for _, n := range yamlfile.Items(yamlfile.Get(d.file.Root, "vhosts")) {
		if yamlfile.String(yamlfile.Get(n, "name")) == d.VHost {
			holder = n
		}
	}
	kind := cmp.Or(yamlfile.String(yamlfile.Get(holder, "default_queue_type")), yamlfile.String(yamlfile.Get(holder, "metadata", "default_queue_type")))
	if queueBrokers[kind] == "" {
		return "classic"
	}
	return kind
}

// declaration returns an item's name and place.
func (d *definitions) declaration(noun string, n *node) (string, Place) {
	name := yamlfile.Get(n, "name")
	if !yamlfile.IsScalar(name) {
		d.file.Fail(n, "this "+noun+" has no name", "add one")
		name = n
	}
	return yamlfile.String(name), d.place(name, noun+" "+yamlfile.String(name))
}

func (d *definitions) declareExchange(n *node) {
	name, at := d.declaration("exchange", n)
	if name == "" || d.exchanges[name] != nil {
		return
	}
	kind := d.field(at, n, "type")
	if strings.EqualFold(kind.text(), "x-delayed-message") {
		d.note(kind.Place, "the delays of "+at.Of+" are not modelled", "the scenario routes its messages at once")
		kind = d.field(at, yamlfile.Get(n, "arguments"), "x-delayed-type")
	}
	routing := "fanout"
	if strings.HasPrefix(kind.text(), "x-") {
		d.note(kind.Place, "the type "+kind.text()+" of "+at.Of+" is not modelled", "the scenario treats it as a fanout")
	} else {
		routing = cmp.Or(d.choice(kind, "direct", "fanout", "topic", "headers"), "direct")
	}
	x := d.addExchange(name, routing, at)
	x.internal = d.isOn(d.field(at, n, "internal"))
}

func (d *definitions) addExchange(name, routing string, at Place) *exchange {
	x := &exchange{Topic: d.addTopic(name, "rabbitmq", at), routing: routing}
	x.put("routing", word(routing), "")
	d.exchanges[name] = x
	return x
}

// exchange returns the one that a field names, even if the file does not declare it.
func (d *definitions) exchange(f field) *exchange {
	name := cmp.Or(f.text(), defaultExchange)
	if x := d.exchanges[name]; x != nil {
		return x
	}
	if builtInExchanges[name] == "" {
		d.note(f.Place, "the exchange "+name+" is not declared in this vhost, so its type is taken to be topic", "declare it, if no application does")
	}
	at := f.Place
	at.Name, at.Of = "", oneLine("exchange "+name)
	return d.addExchange(name, cmp.Or(builtInExchanges[name], "topic"), at)
}

func (d *definitions) readAlternate(n *node) {
	name, at := d.declaration("exchange", n)
	x := d.exchanges[name]
	f := d.field(at, yamlfile.Get(n, "arguments"), "alternate-exchange")
	if p := d.policyFor(d.policies, name, "exchanges"); !f.Given && p != nil {
		f = d.field(p.at, p.definition, "alternate-exchange")
	}
	if x != nil && x.alternate == nil && f.Given {
		x.alternate = d.exchange(f).Topic
		x.link("native.alternate-exchange", f, x.alternate)
	}
}

func (d *definitions) readBinding(n *node) {
	name := yamlfile.String(yamlfile.Get(n, "destination"))
	at := d.place(n, "the binding of "+name)
	source, destination := d.field(at, n, "source"), d.field(at, n, "destination")
	var to *part
	switch {
	case !source.Given || !destination.Given:
		d.file.Fail(n, "this binding lacks a source or a destination", "give both")
		return
	case d.choice(d.field(at, n, "destination_type"), "queue", "exchange") == "exchange":
		to = &d.exchange(destination).part
	case d.queues[name] == nil:
		d.note(destination.Place, "a binding leads to the queue "+name+", which is not declared in this vhost", "the scenario runs without it")
		return
	case source.text() == "":
		return // every queue is bound to the default exchange
	default:
		to = d.queues[name].inlet
	}
	from := d.exchange(source)
	b, key := to.bind(from.Topic, at), d.field(at, n, "routing_key").text()
	from.bound = true
	switch from.routing {
	case "direct":
		b.byKey(key)
	case "topic":
		b.pattern, b.passes, b.sample.Subject = &key, filter.Topic(key), subjectFor(key, "#")
	case "headers":
		f := d.field(at, n, "arguments")
		if arguments, _ := yamlfile.Plain(f.value).(map[string]any); len(arguments) > 0 {
			d.filterBy(b, f, arguments, filter.Headers, filter.Message{Headers: headersFor(arguments)})
		}
	}
}

func (b *binding) byKey(key string) {
	b.pattern, b.passes, b.sample.Subject = &key, filter.Direct(key), key
}
