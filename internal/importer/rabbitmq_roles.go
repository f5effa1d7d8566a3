package importer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// Definitions do not say who consumes. This file tells the queues that are
// worked on from those that only hold messages, by their wiring and their names.

const (
	holdsDeadLetters = "it holds dead letters"
	holdsUnrouted    = "it holds what no binding matches"
	holdsUntilExpiry = "messages wait here until they expire"
)

// bindByName binds to the default exchange the queues that have need of it.
func (d *definitions) bindByName() {
	named := map[string]bool{}
	for _, q := range d.inOrder {
		if x := d.exchanges[defaultExchange]; x != nil && q.deadLetter == x.Topic && q.deadLetterKey != nil {
			named[*q.deadLetterKey] = true
		}
	}
	for _, q := range d.inOrder {
		if q.unbound = len(q.inlet.bindings) == 0; q.unbound || named[q.key] {
			x := d.exchange(field{Place: q.At})
			q.inlet.bind(x.Topic, q.At).byKey(q.key)
			x.bound = true
		}
		q.unbound = q.unbound && !named[q.key] && !d.shovelled[q.key]
	}
}

// namedLike says that a word of name starts with one of the stems.
func namedLike(name string, stems ...string) bool {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = r; unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(" "+spaced.String()+" ", " "+stem) })
}

func namedForDeadLetters(name string) bool {
	return namedLike(name, "dlq ", "dlx ", "dead ", "deadletter", "poison ", "parking ", "parkinglot ")
}

func (d *definitions) assignRoles() {
	// senders lists, for each exchange, the queues that dead-letter to it.
	senders := map[*Topic][]*rabbitQueue{}
	for _, q := range d.inOrder {
		if q.deadLetter != nil {
			senders[q.deadLetter] = append(senders[q.deadLetter], q)
		}
	}
	for _, q := range d.inOrder {
		outlives := func(sender *rabbitQueue) bool { return sender.ttl > q.ttl }
		if q.deadLetter != nil && q.ttl != scenario.Forever && (namedLike(q.key, "retry", "wait ", "delay", "backoff") ||
			q.takesOnlyFrom(senders, outlives)) {
			q.idle = holdsUntilExpiry
		}
	}
	alternates := map[*Topic]bool{}
	for _, x := range d.Topics {
		alternates[x.alternate] = true
	}
	works := func(sender *rabbitQueue) bool { return sender.idle != holdsUntilExpiry }
	for _, q := range d.inOrder {
		deadLettersOnly := q.takesOnlyFrom(senders, works)
		switch {
		case q.idle != "":
			if deadLettersOnly {
				q.hush()
			}
		case q.allBindings(func(b *binding) bool { return alternates[b.from] }):
			q.idle = holdsUnrouted
			q.hush()
		case namedForDeadLetters(q.key), q.allBindings(func(b *binding) bool { return namedForDeadLetters(b.from.Name) }),
			deadLettersOnly && (q.deadLetter == nil || q.deadLetter == q.inlet.bindings[0].from && !q.sharesOrdinaryExchange(senders)):
			q.idle = holdsDeadLetters
			q.hush()
		case q.deadLetter != nil && q.kind == "classic":
			q.put("on_failure", word("reject"), "assumed: a classic queue dead-letters only what is rejected")
		}
	}
}

func (q *rabbitQueue) allBindings(test func(*binding) bool) bool {
	return !slices.ContainsFunc(q.inlet.bindings, func(b *binding) bool { return !test(b) })
}

// takesOnlyFrom says that every binding of q passes the dead letters of another queue that passes test.
func (q *rabbitQueue) takesOnlyFrom(senders map[*Topic][]*rabbitQueue, test func(*rabbitQueue) bool) bool {
	return q.allBindings(func(b *binding) bool {
		return slices.ContainsFunc(senders[b.from], func(sender *rabbitQueue) bool {
			return sender != q && test(sender) && sender.deadLettersPass(b)
		})
	})
}

// sharesOrdinaryExchange says that all who dead-letter to q's exchange are bound to it, so it is an ordinary one.
func (q *rabbitQueue) sharesOrdinaryExchange(senders map[*Topic][]*rabbitQueue) bool {
	return !slices.ContainsFunc(senders[q.deadLetter], func(sender *rabbitQueue) bool {
		return sender.allBindings(func(b *binding) bool { return b.from != q.deadLetter })
	})
}

// deadLettersPass says that some of q's dead letters pass a binding of its dead-letter exchange.
func (q *rabbitQueue) deadLettersPass(b *binding) bool {
	return slices.ContainsFunc(q.inlet.bindings, func(own *binding) bool {
		var m filter.Message
		if own.sample != nil {
			m = *own.sample
		}
		if q.deadLetterKey != nil {
			m.Subject = *q.deadLetterKey
		}
		return b.accepts(m)
	})
}

func (q *rabbitQueue) hush() {
	for _, b := range q.inlet.bindings {
		b.quiet = true
	}
}

func (d *definitions) findFlaws() {
	const routing = "guides/routing.html#unrouted-messages"
	takesDeadLetters := map[*Topic]bool{}
	for _, q := range d.inOrder {
		takesDeadLetters[q.deadLetter] = true
		if q.unbound {
			d.flaw(q.At, "unreached", q.Name, "No binding leads to "+q.Name+". It gets only what is sent to the default exchange under its name.",
				"Bind "+q.At.Of+" to an exchange, unless producers address it by name.", routing)
		}
		if at, ok := q.Places["native.durable"]; ok {
			d.flaw(at, "not-durable", q.Name, "A restart of the broker deletes "+q.Name+" with all that it holds.",
				"Set durable of "+q.At.Of+" to true.", "guides/durability-and-replay.html#restarts")
		}
	}
	for _, name := range sortedKeys(d.exchanges) {
		if x := d.exchanges[name]; !x.bound && x.alternate == nil && !takesDeadLetters[x.Topic] && builtInExchanges[name] == "" {
			d.flaw(x.At, "dead-end", "", "Nothing is bound to the exchange "+x.Name+", so it drops what it is sent.",
				"Bind a queue to it or give it an alternate-exchange, unless applications bind their own.", routing)
		}
	}
}
