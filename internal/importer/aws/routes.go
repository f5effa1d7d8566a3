package aws

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// This file reads what leads from SNS topics and EventBridge buses to queues and functions.

// subscription reads an SNS subscription.
func (a *account) subscription(r *cloud.Resource, from *topology.Topic) {
	protocol, endpoint := r.Get("Protocol"), r.Get("Endpoint")
	kind := strings.ToLower(protocol.Text())
	if protocol.Unknown {
		kind = a.serviceOf(endpoint.Text())
	}
	switch {
	case kind == "sqs" && endpoint.Given:
		a.subscribe(r, from, &a.queue(endpoint).Part)
	case kind == "lambda" && endpoint.Given:
		a.subscribe(r, from, &a.invoked(a.function(endpoint), from.Broker).Part)
	default:
		a.setAside(r.Get("RedrivePolicy", "deadLetterTargetArn"))
		// The endpoint is an address, which may be private.
		a.Note(r.At, "a subscription to "+from.Name+" by "+protocol.Text()+" is not modelled", "the scenario runs without it")
	}
}

func (a *account) subscribe(r *cloud.Resource, from *topology.Topic, to *topology.Part) {
	b := to.Bind(from, r.At)
	a.handOff(to, r.Get("RedrivePolicy", "deadLetterTargetArn"))
	f := r.Get("FilterPolicy")
	policy := a.pattern(r, f)
	if len(policy) == 0 {
		return
	}
	if a.Choice(r.Get("FilterPolicyScope"), "MessageAttributes", "MessageBody") != "MessageBody" {
		a.FilterBy(b, f, policy, filter.SNSAttributes, filter.Message{Headers: topology.EventFor(policy)})
	} else if a.FilterBy(b, f, policy, filter.SNSBody, filter.Message{Body: topology.EventFor(policy)}); b.Native != nil {
		topology.Add(b.Native, "FilterPolicyScope", topology.Word("MessageBody"))
	}
	a.noteOverlap(to, b)
}

func (a *account) pattern(r *cloud.Resource, f topology.Field) map[string]any {
	document := r.Document(f)
	if f.Given && document == nil {
		a.Note(f.Place, f.Name+" of "+f.Of+" cannot be read from the file, so every message passes", "write the filter in the scenario")
	}
	return document
}

// noteOverlap tells of the one case where AWS makes more copies than a scenario does.
func (a *account) noteOverlap(to *topology.Part, b *topology.Binding) {
	if b.Sample != nil && slices.ContainsFunc(to.Bindings, func(other *topology.Binding) bool {
		return other != b && other.From == b.From && other.Accepts(*b.Sample)
	}) {
		a.Note(b.At, "a message can reach "+to.Name+" from "+b.From.Name+" by two routes, and AWS then delivers it twice", "the scenario counts one copy")
	}
}

// handOff reads the dead-letter queue of a subscription or a target.
func (a *account) handOff(to *topology.Part, f topology.Field) {
	if f.Given {
		a.queue(f).catches = true
		to.Places["handoff_dead_letter"] = f.Place
		a.Note(f.Place, f.Name+" of "+f.Of+" guards only the hand-off to "+to.Name+", which never fails in the model", "that queue stays empty in the scenario")
	}
}

// isLive says that a rule matches events, and notes why if it does not.
func (a *account) isLive(rule *cloud.Resource) bool {
	switch state := rule.Get("State"); {
	case strings.EqualFold(state.Text(), "DISABLED"), a.IsOff(rule.Get("Enabled")):
		a.Note(rule.At, "the rule "+rule.At.Of+" is disabled", "the scenario runs without it")
	case !rule.Get("EventPattern").Given:
		a.Note(rule.At, "the rule "+rule.At.Of+" has no event pattern, and schedules are not modelled", "the scenario runs without it")
	default:
		return true
	}
	return false
}

// target reads one target of a rule.
func (a *account) target(rule, target *cloud.Resource) {
	var to *topology.Part
	switch arn := target.Get("Arn"); a.serviceOf(arn.Text()) {
	case "sqs":
		to = &a.queue(arn).Part
	case "lambda":
		to = &a.invoked(a.function(arn), "eventbridge").Part
	case "sns":
		to = &a.topic(arn).Part
	case "events":
		if a.buses.Find(arn.Text()) != nil || strings.Contains(arn.Text(), ":event-bus/") {
			to = &a.bus(arn).Part
		}
	}
	if to == nil {
		a.setAside(target.Get("DeadLetterConfig", "Arn"))
		kind := cmp.Or(a.serviceOf(target.Get("Arn").Text()), "of a kind that the file does not tell")
		a.Note(target.At, "a target of "+rule.At.Of+" ("+kind+") is not modelled", "the scenario runs without it")
		return
	}
	a.route(rule, to)
	a.handOff(to, target.Get("DeadLetterConfig", "Arn"))
}

func (a *account) route(rule *cloud.Resource, to *topology.Part) {
	b, f := to.Bind(a.bus(rule.Get("EventBusName")), rule.At), rule.Get("EventPattern")
	if pattern := a.pattern(rule, f); pattern != nil {
		a.FilterBy(b, f, pattern, filter.EventBridge, filter.Message{Body: topology.EventFor(pattern)})
	}
	a.noteOverlap(to, b)
}
