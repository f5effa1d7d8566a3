// Package rabbitmq reads RabbitMQ's exchanges, queues, bindings and policies.
package rabbitmq

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

type node = yamlfile.Node

// defaultExchange is RabbitMQ's own name for the exchange whose name is empty.
const defaultExchange = "amq.default"

// consistentHash is the type of exchange that gives each message to one binding, by the hash of its key.
const consistentHash = "x-consistent-hash"

var builtInExchanges = map[string]string{
	defaultExchange: "direct", "amq.direct": "direct", "amq.fanout": "fanout", "amq.topic": "topic",
	"amq.headers": "headers", "amq.match": "headers", "amq.rabbitmq.trace": "topic", "amq.rabbitmq.log": "topic", "amq.rabbitmq.event": "topic",
}

// vhost is one virtual host as it is being read.
type vhost struct {
	*topology.Topology
	*Definitions
	name      string
	exchanges map[string]*exchange
	queues    map[string]*queue
	inOrder   []*queue
	// shovelled holds the names of the queues that a shovel fills, and drained of those that one reads.
	shovelled, drained map[string]bool

	policies, operatorPolicies []*policy
	// policyUnread says that the pattern of some policy cannot be read.
	policyUnread bool
}

type exchange struct {
	*topology.Topic
	routing string
	// bound says that something is bound to it.
	bound bool
	// undeclared says that the files only refer to it.
	undeclared bool
}

// read adds the exchanges, queues and bindings of one virtual host to t.
func (ds *Definitions) read(t *topology.Topology, name string) {
	d := &vhost{Topology: t, Definitions: ds, name: name, exchanges: map[string]*exchange{}, queues: map[string]*queue{}, shovelled: map[string]bool{}, drained: map[string]bool{}}
	d.readPolicies()
	for _, n := range d.list("exchanges") {
		d.declareExchange(n)
	}
	for _, n := range d.list("exchanges") {
		d.readAlternate(n)
	}
	defaultType := d.defaultType()
	for _, n := range d.list("queues") {
		d.readQueue(n, defaultType)
	}
	for _, n := range d.list("bindings") {
		d.readBinding(n)
	}
	d.bindByName()
	d.assignRoles()
	d.findFlaws()
	d.listUnreadPolicies()
}

// list returns the items of a top-level list that are in the chosen virtual host.
func (d *vhost) list(key string) []*node {
	return slices.DeleteFunc(slices.Clone(d.Lists[key]), func(n *node) bool {
		if !yamlfile.IsMap(n) {
			d.Fail(d.Place(n, ""), "an item of "+key+" must hold keys and values", "export the definitions again")
			return true
		}
		return vhostOf(n) != d.name
	})
}

// field looks up a key by the name that a definitions file has for it.
func (d *vhost) field(at topology.Place, n *node, key string) topology.Field {
	if d.Operator {
		key = cmp.Or(operatorNames[key], key)
	}
	return d.Field(at, n, key)
}

// defaultType returns the type of a queue that states none, or "" if the files do not tell it.
func (d *vhost) defaultType() string {
	kind := d.defaultQueueType
	for _, n := range d.Lists["vhosts"] {
		if yamlfile.String(yamlfile.Get(n, "name")) == d.name {
			kind = defaultTypeOf(n)
		}
	}
	if queueBrokers[kind] == "" {
		return ""
	}
	return kind
}

// declaration returns an item's name and place.
func (d *vhost) declaration(noun string, n *node) (string, topology.Place) {
	name := yamlfile.Get(n, "name")
	if !yamlfile.IsScalar(name) {
		d.Fail(d.Place(n, ""), "this "+noun+" has no name", "add one")
		name = n
	}
	return yamlfile.String(name), d.Place(name, noun+" "+yamlfile.String(name))
}

func (d *vhost) declareExchange(n *node) {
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
	switch {
	case kind.Text() == consistentHash:
		routing = consistentHash
	case strings.HasPrefix(kind.Text(), "x-"):
		d.Note(kind.Place, "the type "+kind.Text()+" of "+at.Of+" is not modelled", "the scenario treats it as a fanout")
	default:
		routing = cmp.Or(d.Choice(kind, "direct", "fanout", "topic", "headers"), "direct")
	}
	x := d.addExchange(name, routing, at)
	x.Internal = d.IsOn(d.Field(at, n, "internal"))
	if durable := d.Field(at, n, "durable"); d.isTransient(durable) {
		d.Note(durable.Place, at.Of+" is not durable, so a restart removes it and its bindings, which is not modelled", "set durable to true")
	}
	d.NotModelled(d.field(at, n, "auto_delete"))
}

func (d *vhost) addExchange(name, routing string, at topology.Place) *exchange {
	x := &exchange{Topic: d.AddTopic(name, "rabbitmq", at), routing: routing}
	if x.Nodes = d.Nodes; routing == consistentHash {
		x.Put("native.type", topology.Word(routing), "")
	} else {
		x.Put("routing", topology.Word(routing), "")
	}
	// One topic's version holds for all of RabbitMQ in a scenario.
	if release := d.release(); len(d.exchanges) == 0 && !d.amongOthers && release != 0 && release != releaseOf(d.VersionOf("rabbitmq")) {
		x.SetText("native.rabbit_version", d.Version, d.Version.Text())
	}
	d.exchanges[name] = x
	return x
}

// exchange returns the one that a field names, even if the file does not declare it.
func (d *vhost) exchange(f topology.Field) *exchange {
	name := cmp.Or(f.Text(), defaultExchange)
	if x := d.exchanges[name]; x != nil {
		return x
	}
	if builtInExchanges[name] == "" {
		d.Note(f.Place, "the exchange "+name+" is not declared in this vhost, so its type is taken to be topic", "declare it, if no application does")
	}
	at := f.Place
	at.Name, at.Of = "", topology.OneLine("exchange "+name)
	x := d.addExchange(name, cmp.Or(builtInExchanges[name], "topic"), at)
	x.undeclared = builtInExchanges[name] == ""
	return x
}

func (d *vhost) readAlternate(n *node) {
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
	d.ListUnread(at, yamlfile.Get(n, "arguments"), "")
}

func (d *vhost) readBinding(n *node) {
	name := yamlfile.String(yamlfile.Get(n, "destination"))
	at := d.Place(n, "the binding of "+name)
	source, destination := d.Field(at, n, "source"), d.Field(at, n, "destination")
	var to *topology.Part
	switch {
	case !source.Given || !destination.Given:
		d.Fail(d.Place(n, ""), "this binding lacks a source or a destination", "give both")
		return
	case d.Choice(d.field(at, n, "destination_type"), "queue", "exchange") == "exchange":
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
	b, key := to.Bind(from.Topic, at), d.field(at, n, "routing_key").Text()
	from.bound = true
	switch from.routing {
	case "direct":
		b.ByKey(key)
	case "topic":
		b.Pattern, b.Passes, b.Sample.Subject = &key, filter.Topic(key), topology.SubjectFor(key, "#")
	case consistentHash:
		// The key of such a binding is its weight.
		b.Pattern, b.Sample.Subject, b.Spread = &key, "key", true
	case "headers":
		f := d.Field(at, n, "arguments")
		if arguments, _ := yamlfile.Plain(f.Value).(map[string]any); len(arguments) > 0 {
			d.FilterBy(b, f, arguments, filter.Headers, filter.Message{Headers: topology.HeadersFor(arguments)})
		}
	}
}
