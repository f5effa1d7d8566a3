package aws

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// unrelatedToTargets are the properties of rules and targets that do not change which messages arrive.
const unrelatedToTargets = "roleArn targetId ruleName namePrefix forceDestroy target input* eventBusName isEnabled"

func (a *account) declareBus(r *cloud.Resource) {
	a.buses.Declare(a.AddTopic(r.Label, "eventbridge", r.At), r, r.Get("Name").Text())
}

func (a *account) bus(f topology.Field) *topology.Topic {
	if f.Text() == "" {
		f.Value = topology.Text("default")
	}
	return cloud.FindOrAdd(a.Topology, &a.buses, f, "eventbridge")
}

func (a *account) readRule(rule *cloud.Resource) {
	if a.isLive(rule) {
		for _, target := range rule.Items("Targets") {
			a.target(rule, target)
		}
	}
}

// readTerraformRules joins each target to its rule, since Terraform declares them apart.
func (a *account) readTerraformRules(resources []*cloud.Resource) {
	var rules cloud.Registry[cloud.Resource]
	// Rules on different buses may share a name.
	onBus := func(r *cloud.Resource, name string) string {
		return cloud.LastPart(cmp.Or(r.Get("EventBusName").Text(), "default")) + "/" + name
	}
	cloud.ForKinds(resources, func(r *cloud.Resource) {
		r.Paths = map[string]string{"Enabled": "is_enabled"}
		rules.Declare(r, r, onBus(r, r.Get("Name").Text()), r.Get("Name").Text())
	}, "aws_cloudwatch_event_rule")
	cloud.ForKinds(resources, func(target *cloud.Resource) {
		target.Paths = map[string]string{"SqsParameters.MessageGroupId": "sqs_target.message_group_id"}
		f := target.Get("Rule")
		f.Value = topology.Text(onBus(target, f.Text()))
		if rule := rules.Find(f); rule == nil {
			a.Note(target.At, "the rule of "+target.At.Of+" is defined elsewhere", "the scenario runs without it")
		} else if a.isLive(rule) {
			a.target(rule, target)
		}
	}, "aws_cloudwatch_event_target")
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
	arn := target.Get("Arn")
	switch kind := a.serviceOf(arn); {
	case kind == "sqs":
		to = &a.queue(arn).Part
		a.targetQueue(rule, target, a.queue(arn))
	case kind == "lambda":
		to = &a.invoked(a.function(arn), "eventbridge").Part
		a.route(rule, to)
	case kind == "sns":
		to = &a.topic(arn).Part
		a.route(rule, &a.entranceOf(a.topic(arn), rule, target).Part)
	case kind == "events" && (a.buses.Find(arn) != nil || strings.Contains(arn.Text(), ":event-bus/")):
		to = &a.bus(arn).Part
		a.route(rule, to)
	default:
		a.Note(target.At, "a target of "+rule.At.Of+" ("+cmp.Or(kind, "of a kind that the files do not tell")+") is not modelled", "the scenario runs without it")
		return
	}
	deadLetter := target.Get("DeadLetterConfig", "Arn")
	if a.handOff(to, deadLetter); deadLetter.Given && a.queue(deadLetter).fifo {
		a.refuse(deadLetter.Place, "", "EventBridge refuses the FIFO queue "+a.queue(deadLetter).Name+" as a dead-letter queue.", "Use a standard queue.")
	}
	target.Unread(unrelatedToTargets)
	rule.Unread(unrelatedToTargets)
}

// targetQueue routes a rule to a queue. On a FIFO queue, every event gets the target's one message group.
func (a *account) targetQueue(rule, target *cloud.Resource, q *sqsQueue) {
	b := a.route(rule, &q.Part)
	if !target.Get("RoleArn").Given && !rule.Get("RoleArn").Given {
		a.checkPolicy(q, target.At, "EventBridge")
	}
	if !q.fifo {
		return
	}
	switch group := target.Get("SqsParameters", "MessageGroupId"); {
	case !group.Given:
		a.refuse(target.At, q.Name, "EventBridge refuses the FIFO queue "+q.Name+" as a target without a message group id.", "Set "+group.Name+" on this target of "+rule.At.Of+".")
	case !strings.HasPrefix(group.Text(), "$."):
		b.Key = group.Text()
		a.AddFlaw(group.Place, topology.OneMessageGroup, q.Name,
			"Every event of "+rule.At.Of+" has the message group "+group.Text()+", so "+q.Name+" hands them out one batch at a time, and one failing event holds up all the others.",
			"If the events need no common order, use a standard queue.")
	}
	if q.resource == nil {
		return
	}
	if byContent := q.resource.Get("ContentBasedDeduplication"); !byContent.Unknown && !a.IsOn(byContent) {
		a.refuse(byContent.Place, q.Name, "EventBridge sends no deduplication id, so the FIFO queue "+q.Name+" refuses each event of "+rule.At.Of+".",
			"Set "+byContent.Name+" of "+byContent.Of+" to true.")
	}
}

// entranceOf returns where a rule's events enter a topic. A target can replace the payload, and the
// topic's body filters then see the replacement. A scenario cannot change a message, so such a route
// gets a topic of its own, with the filters rewritten to look at the same part of the whole event.
func (a *account) entranceOf(topic *topology.Topic, rule, target *cloud.Resource) *topology.Topic {
	path, constant := target.Get("InputPath"), target.Get("Input")
	change := path.Or(constant).Or(target.Get("InputTransformer"))
	subscriptions := a.subscriptions[topic]
	if !change.IsSet() || path.Text() == "$" || !slices.ContainsFunc(subscriptions, func(s subscription) bool { return s.bodyPolicy != nil }) {
		return topic
	}
	steps, isPath := strings.CutPrefix(path.Text(), "$.")
	isPath = isPath && !path.Unknown && !strings.ContainsAny(steps, "[*")
	payload := target.Document(constant)
	a.Note(change.Place, change.Name+" of "+change.Of+" replaces the payload that the filters of "+topic.Name+" see", "the scenario gives this route a topic of its own")
	entrance := a.AddTopic(topic.Name+" from "+rule.Label, topic.Broker, change.Place)
	entrance.Internal = true
	for _, s := range subscriptions {
		switch {
		case s.bodyPolicy == nil && s.binding.Passes != nil: // an event has no message attributes
		case s.bodyPolicy == nil, payload != nil && s.binding.Accepts(filter.Message{Body: payload}):
			s.to.Bind(entrance, s.binding.At).Quiet = true
		case isPath:
			policy := s.bodyPolicy
			for _, step := range slices.Backward(strings.Split(steps, ".")) {
				policy = map[string]any{step: policy}
			}
			b := s.to.Bind(entrance, s.binding.At)
			a.filterByBody(b, change, policy)
			b.Quiet = true
		case payload == nil:
			a.Note(change.Place, "whether the new payload passes the filter of "+s.to.Name+" is unknown", "the scenario sends it nothing by this route")
		}
	}
	return entrance
}

func (a *account) route(rule *cloud.Resource, to *topology.Part) *topology.Binding {
	b, f := to.Bind(a.bus(rule.Get("EventBusName")), rule.At), rule.Get("EventPattern")
	if pattern := a.pattern(rule, f); pattern != nil {
		a.FilterBy(b, f, pattern, filter.EventBridge, filter.Message{Body: topology.EventFor(pattern)})
	}
	a.noteOverlap(to, b)
	return b
}
