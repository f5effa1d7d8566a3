package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// This file reads what leads from SNS topics and EventBridge buses to queues and functions.

// subscription reads an SNS subscription.
func (a *account) subscription(r *resource, from *Topic) {
	protocol, endpoint := r.get("Protocol"), r.get("Endpoint")
	kind := strings.ToLower(protocol.text())
	if protocol.Unknown {
		kind = a.serviceOf(endpoint.text())
	}
	switch {
	case kind == "sqs" && endpoint.Given:
		a.subscribe(r, from, &a.queue(endpoint).part)
	case kind == "lambda" && endpoint.Given:
		a.subscribe(r, from, &a.invoked(a.function(endpoint), from.Broker).part)
	default:
		a.setAside(r.get("RedrivePolicy", "deadLetterTargetArn"))
		// The endpoint is an address, which may be private.
		a.note(r.at, "a subscription to "+from.Name+" by "+protocol.text()+" is not modelled", "the scenario runs without it")
	}
}

func (a *account) subscribe(r *resource, from *Topic, to *part) {
	b := to.bind(from, r.at)
	a.handOff(to, r.get("RedrivePolicy", "deadLetterTargetArn"))
	f := r.get("FilterPolicy")
	policy := a.pattern(r, f)
	if len(policy) == 0 {
		return
	}
	if a.choice(r.get("FilterPolicyScope"), "MessageAttributes", "MessageBody") != "MessageBody" {
		a.filterBy(b, f, policy, filter.SNSAttributes, filter.Message{Headers: eventFor(policy)})
	} else if a.filterBy(b, f, policy, filter.SNSBody, filter.Message{Body: eventFor(policy)}); b.native != nil {
		add(b.native, "FilterPolicyScope", word("MessageBody"))
	}
	a.noteOverlap(to, b)
}

func (a *account) pattern(r *resource, f field) map[string]any {
	document := r.document(f)
	if f.Given && document == nil {
		a.note(f.Place, f.Name+" of "+f.Of+" cannot be read from the file, so every message passes", "write the filter in the scenario")
	}
	return document
}

// noteOverlap tells of the one case where AWS makes more copies than a scenario does.
func (a *account) noteOverlap(to *part, b *binding) {
	if b.sample != nil && slices.ContainsFunc(to.bindings, func(other *binding) bool {
		return other != b && other.from == b.from && other.accepts(*b.sample)
	}) {
		a.note(b.at, "a message can reach "+to.Name+" from "+b.from.Name+" by two routes, and AWS then delivers it twice", "the scenario counts one copy")
	}
}

// handOff reads the dead-letter queue of a subscription or a target.
func (a *account) handOff(to *part, f field) {
	if f.Given {
		a.queue(f).catches = true
		to.Places["handoff_dead_letter"] = f.Place
		a.note(f.Place, f.Name+" of "+f.Of+" guards only the hand-off to "+to.Name+", which never fails in the model", "that queue stays empty in the scenario")
	}
}

// isLive says that a rule matches events, and notes why if it does not.
func (a *account) isLive(rule *resource) bool {
	switch state := rule.get("State"); {
	case strings.EqualFold(state.text(), "DISABLED"), a.isOff(rule.get("Enabled")):
		a.note(rule.at, "the rule "+rule.at.Of+" is disabled", "the scenario runs without it")
	case !rule.get("EventPattern").Given:
		a.note(rule.at, "the rule "+rule.at.Of+" has no event pattern, and schedules are not modelled", "the scenario runs without it")
	default:
		return true
	}
	return false
}

// target reads one target of a rule.
func (a *account) target(rule, target *resource) {
	var to *part
	switch arn := target.get("Arn"); a.serviceOf(arn.text()) {
	case "sqs":
		to = &a.queue(arn).part
	case "lambda":
		to = &a.invoked(a.function(arn), "eventbridge").part
	case "sns":
		to = &a.topic(arn).part
	case "events":
		if a.buses.find(arn.text()) != nil || strings.Contains(arn.text(), ":event-bus/") {
			to = &a.bus(arn).part
		}
	}
	if to == nil {
		a.setAside(target.get("DeadLetterConfig", "Arn"))
		kind := cmp.Or(a.serviceOf(target.get("Arn").text()), "of a kind that the file does not tell")
		a.note(target.at, "a target of "+rule.at.Of+" ("+kind+") is not modelled", "the scenario runs without it")
		return
	}
	a.route(rule, to)
	a.handOff(to, target.get("DeadLetterConfig", "Arn"))
}

func (a *account) route(rule *resource, to *part) {
	b, f := to.bind(a.bus(rule.get("EventBusName")), rule.at), rule.get("EventPattern")
	if pattern := a.pattern(rule, f); pattern != nil {
		a.filterBy(b, f, pattern, filter.EventBridge, filter.Message{Body: eventFor(pattern)})
	}
	a.noteOverlap(to, b)
}
