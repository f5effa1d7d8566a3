// Package rabbitmq reads RabbitMQ's definitions file.
package rabbitmq

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// defaultExchange is RabbitMQ's own name for the exchange whose name is empty.
const defaultExchange = "amq.default"

var builtInExchanges = map[string]string{
	defaultExchange: "direct", "amq.direct": "direct", "amq.fanout": "fanout", "amq.topic": "topic",
	"amq.headers": "headers", "amq.match": "headers", "amq.rabbitmq.trace": "topic", "amq.rabbitmq.log": "topic", "amq.rabbitmq.event": "topic",
}

// definitions is one virtual host of a RabbitMQ definitions file.
type definitions struct {
	*topology.Topology
	exchanges map[string]*exchange
	queues    map[string]*queue
	inOrder   []*queue
	// shovelled holds the names of the queues that a shovel fills.
	shovelled map[string]bool

	policies, operatorPolicies []*policy
}

type exchange struct {
	*topology.Topic
	routing string
	// bound says that something is bound to it.
	bound bool
}

// Detect reports whether a document holds definitions.
func Detect(root *node) bool {
	for _, key := range []string{"queues", "exchanges", "vhosts"} {
		if list := yamlfile.Get(root, key); yamlfile.IsList(list) && (len(list.Content) == 0 || yamlfile.IsMap(list.Content[0])) {
			return true
		}
	}
	return yamlfile.Get(root, "rabbit_version") != nil || yamlfile.Get(root, "rabbitmq_version") != nil
}

// Read adds the exchanges, queues and bindings of one virtual host to t.
func Read(t *topology.Topology) {
	d := &definitions{Topology: t, exchanges: map[string]*exchange{}, queues: map[string]*queue{}, shovelled: map[string]bool{}}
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
	return slices.DeleteFunc(slices.Clone(yamlfile.Items(yamlfile.Get(d.File.Root, key))), func(n *node) bool {
		if !yamlfile.IsMap(n) {
			d.File.Fail(n, "an item of "+key+" must hold keys and values", "export the definitions again")
			return true
		}
		return vhostOf(n) != d.VHost
	})
}

// chooseVHost takes the one with the most queues, unless one was asked for.
func (d *definitions) chooseVHost() bool {
	counts := map[string]int{}
	for _, n := range yamlfile.Items(yamlfile.Get(d.File.Root, "queues")) {
		counts[vhostOf(n)]++
	}
	d.VHosts = topology.SortedKeys(counts)
	switch {
	case len(counts) == 0:
		return false
	case d.VHost == "":
		d.VHost = slices.MaxFunc(d.VHosts, func(a, b string) int { return counts[a] - counts[b] })
		if others := slices.DeleteFunc(slices.Clone(d.VHosts), func(v string) bool { return v == d.VHost }); len(others) > 0 {
			d.Note(d.Place(nil, ""), "only the vhost "+d.VHost+" is read, and there are queues in "+strings.Join(others, ", ")+" too", "pick another with --vhost")
		}
	case counts[d.VHost] == 0:
		d.File.Fail(nil, "there are no queues in a vhost "+yamlfile.Quote(d.VHost), diag.Suggest(d.VHost, d.VHosts))
		return false
	}
	return true
}

// noteStrays tells of bindings and policies in a virtual host without queues, which is likely mistyped.
func (d *definitions) noteStrays() {
	for _, key := range []string{"bindings", "policies"} {
		for _, n := range yamlfile.Items(yamlfile.Get(d.File.Root, key)) {
			if _, known := slices.BinarySearch(d.VHosts, vhostOf(n)); !known {
				d.Note(d.Place(n, ""), "this item of "+key+" is in the vhost "+vhostOf(n)+", which has no queues", "check the name of its vhost")
			}
		}
	}
}

func (d *definitions) defaultQueueType() string {
	holder := d.File.Root
	for _, n := range yamlfile.Items(yamlfile.Get(d.File.Root, "vhosts")) {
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
func (d *definitions) declaration(noun string, n *node) (string, topology.Place) {
	name := yamlfile.Get(n, "name")
	if !yamlfile.IsScalar(name) {
		d.File.Fail(n, "this "+noun+" has no name", "add one")
		name = n
	}
	return yamlfile.String(name), d.Place(name, noun+" "+yamlfile.String(name))
}

func (d *definitions) declareExchange(n *node) {
	name, at := d.declaration("exchange", n)
	if name == "" || d.exchanges[name] != nil {
		return
	}
	kind := d.Field(at, n, "type")
	if strings.EqualFold(kind.Text(), "x-delayed-message") {
		d.Note(kind.Place, "the delays of "+at.Of+" are not modelled", "the scenario routes its messages at once")
		kind = d.Field(at, yamlfile.Get(n, "arguments"), "x-delayed-type")
	}
	routing := "fanout"
	if strings.HasPrefix(kind.Text(), "x-") {
		d.Note(kind.Place, "the type "+kind.Text()+" of "+at.Of+" is not modelled", "the scenario treats it as a fanout")
	} else {
		routing = cmp.Or(d.Choice(kind, "direct", "fanout", "topic", "headers"), "direct")
	}
	x := d.addExchange(name, routing, at)
	x.Internal = d.IsOn(d.Field(at, n, "internal"))
}

func (d *definitions) addExchange(name, routing string, at topology.Place) *exchange {
	x := &exchange{Topic: d.AddTopic(name, "rabbitmq", at), routing: routing}
	x.Put("routing", topology.Word(routing), "")
	d.exchanges[name] = x
	return x
}

// exchange returns the one that a field names, even if the file does not declare it.
func (d *definitions) exchange(f topology.Field) *exchange {
	name := cmp.Or(f.Text(), defaultExchange)
	if x := d.exchanges[name]; x != nil {
		return x
	}
	if builtInExchanges[name] == "" {
		d.Note(f.Place, "the exchange "+name+" is not declared in this vhost, so its type is taken to be topic", "declare it, if no application does")
	}
	at := f.Place
	at.Name, at.Of = "", topology.OneLine("exchange "+name)
	return d.addExchange(name, cmp.Or(builtInExchanges[name], "topic"), at)
}

func (d *definitions) readAlternate(n *node) {
	name, at := d.declaration("exchange", n)
	x := d.exchanges[name]
	f := d.Field(at, yamlfile.Get(n, "arguments"), "alternate-exchange")
	if p := d.policyFor(d.policies, name, "exchanges"); !f.Given && p != nil {
		f = d.Field(p.at, p.definition, "alternate-exchange")
	}
	if x != nil && x.Alternate == nil && f.Given {
		x.Alternate = d.exchange(f).Topic
		x.Link("native.alternate-exchange", f, x.Alternate)
	}
}

func (d *definitions) readBinding(n *node) {
	name := yamlfile.String(yamlfile.Get(n, "destination"))
	at := d.Place(n, "the binding of "+name)
	source, destination := d.Field(at, n, "source"), d.Field(at, n, "destination")
	var to *topology.Part
	switch {
	case !source.Given || !destination.Given:
		d.File.Fail(n, "this binding lacks a source or a destination", "give both")
		return
	case d.Choice(d.Field(at, n, "destination_type"), "queue", "exchange") == "exchange":
		to = &d.exchange(destination).Part
	case d.queues[name] == nil:
		d.Note(destination.Place, "a binding leads to the queue "+name+", which is not declared in this vhost", "the scenario runs without it")
		return
	case source.Text() == "":
		return // every queue is bound to the default exchange
	default:
		to = d.queues[name].inlet
	}
	from := d.exchange(source)
	b, key := to.Bind(from.Topic, at), d.Field(at, n, "routing_key").Text()
	from.bound = true
	switch from.routing {
	case "direct":
		b.ByKey(key)
	case "topic":
		b.Pattern, b.Passes, b.Sample.Subject = &key, filter.Topic(key), topology.SubjectFor(key, "#")
	case "headers":
		f := d.Field(at, n, "arguments")
		if arguments, _ := yamlfile.Plain(f.Value).(map[string]any); len(arguments) > 0 {
			d.FilterBy(b, f, arguments, filter.Headers, filter.Message{Headers: topology.HeadersFor(arguments)})
		}
	}
}
