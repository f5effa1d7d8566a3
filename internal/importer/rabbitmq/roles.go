package rabbitmq

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// Definitions do not say who consumes. This file tells the queues that are
// worked on from those that only hold messages, by their wiring and their names.

// bindByName binds to the default exchange the queues that have need of it.
func (d *vhost) bindByName() {
	named := map[string]bool{}
	for _, q := range d.inOrder {
		if x := d.exchanges[defaultExchange]; x != nil && q.DeadLetter == x.Topic && q.deadLetterKey != nil {
			named[*q.deadLetterKey] = true
		}
	}
	for _, q := range d.inOrder {
		if q.unbound = len(q.inlet.Bindings) == 0; q.unbound || named[q.key] {
			x := d.exchange(topology.Field{Place: q.At})
			q.inlet.Bind(x.Topic, q.At).ByKey(q.key)
			x.bound = true
		}
		q.unbound = q.unbound && !named[q.key] && !d.shovelled[q.key]
	}
}

func (d *vhost) assignRoles() {
	// senders lists, for each exchange, the queues that dead-letter to it.
	senders := map[*topology.Topic][]*queue{}
	for _, q := range d.inOrder {
		if q.DeadLetter != nil {
			senders[q.DeadLetter] = append(senders[q.DeadLetter], q)
		}
	}
	for _, q := range d.inOrder {
		outlives := func(sender *queue) bool { return sender.ttl > q.ttl }
		if q.DeadLetter != nil && q.ttl != scenario.Forever && (topology.NamedLike(q.key, "retry", "wait ", "delay", "backoff") ||
			q.takesOnlyFrom(senders, outlives)) {
			q.Idle = topology.HoldsUntilExpiry
		}
	}
	alternates := map[*topology.Topic]bool{}
	for _, x := range d.Topics {
		alternates[x.Alternate] = true
	}
	works := func(sender *queue) bool { return sender.Idle != topology.HoldsUntilExpiry }
	for _, q := range d.inOrder {
		deadLettersOnly := q.takesOnlyFrom(senders, works)
		switch {
		case q.Idle != "":
			if deadLettersOnly {
				q.sendNoProducer()
			}
		case q.allBindings(func(b *topology.Binding) bool { return alternates[b.From] }):
			q.Idle = topology.HoldsUnrouted
			q.sendNoProducer()
		case topology.NamedForDeadLetters(q.key), q.allBindings(func(b *topology.Binding) bool { return topology.NamedForDeadLetters(b.From.Name) }),
			deadLettersOnly && (q.DeadLetter == nil || q.DeadLetter == q.inlet.Bindings[0].From && !q.sharesOrdinaryExchange(senders)):
			q.Idle = topology.HoldsDeadLetters
			q.sendNoProducer()
		case q.Value("dead_letter") != "" && q.Kind == "classic":
			q.Put("on_failure", topology.Word("reject"), "assumed: a classic queue dead-letters only what is rejected")
		}
	}
}

func (q *queue) allBindings(test func(*topology.Binding) bool) bool {
	return !slices.ContainsFunc(q.inlet.Bindings, func(b *topology.Binding) bool { return !test(b) })
}

// takesOnlyFrom says that every binding of q passes the dead letters of another queue that passes test.
func (q *queue) takesOnlyFrom(senders map[*topology.Topic][]*queue, test func(*queue) bool) bool {
	return q.allBindings(func(b *topology.Binding) bool {
		return slices.ContainsFunc(senders[b.From], func(sender *queue) bool {
			return sender != q && test(sender) && sender.deadLettersPass(b)
		})
	})
}

// sharesOrdinaryExchange says that all who dead-letter to q's exchange are bound to it, so it is an ordinary one.
func (q *queue) sharesOrdinaryExchange(senders map[*topology.Topic][]*queue) bool {
	return !slices.ContainsFunc(senders[q.DeadLetter], func(sender *queue) bool {
		return sender.allBindings(func(b *topology.Binding) bool { return b.From != q.DeadLetter })
	})
}

// deadLettersPass says that some of q's dead letters pass a binding of its dead-letter exchange.
func (q *queue) deadLettersPass(b *topology.Binding) bool {
	return slices.ContainsFunc(q.inlet.Bindings, func(own *topology.Binding) bool {
		var m filter.Message
		if own.Sample != nil {
			m = *own.Sample
		}
		if q.deadLetterKey != nil {
			m.Subject = *q.deadLetterKey
		}
		return b.Accepts(m)
	})
}

func (q *queue) sendNoProducer() {
	for _, b := range q.inlet.Bindings {
		b.Quiet = true
	}
}

func (d *vhost) findFlaws() {
	takesDeadLetters := map[*topology.Topic]bool{}
	for _, q := range d.inOrder {
		takesDeadLetters[q.DeadLetter] = true
		if q.unbound {
			d.AddFlaw(q.At, topology.Unreached, q.Name, "No binding leads to "+q.Name+". It gets only what is sent to the default exchange under its name.",
				"Bind "+q.At.Of+" to an exchange, unless producers address it by name.")
		}
		if at, ok := q.Places["native.durable"]; ok {
			d.AddFlaw(at, topology.NotDurable, q.Name, "A restart of the broker deletes "+q.Name+" with all that it holds.",
				"Set durable of "+q.At.Of+" to true.")
		}
	}
	for _, name := range topology.SortedKeys(d.exchanges) {
		if x := d.exchanges[name]; !x.bound && x.Alternate == nil && !takesDeadLetters[x.Topic] && builtInExchanges[name] == "" {
			d.AddFlaw(x.At, topology.DeadEnd, "", "Nothing is bound to the exchange "+x.Name+", so it drops what it is sent.",
				"Bind a queue to it or give it an alternate-exchange, unless applications bind their own.")
		}
	}
}
