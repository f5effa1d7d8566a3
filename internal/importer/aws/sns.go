package aws

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

// subscription is one route from a topic, with the filter policy that it applies to the body, if any.
type subscription struct {
	to         *topology.Part
	binding    *topology.Binding
	bodyPolicy map[string]any
}

func (a *account) declareTopic(r *cloud.Resource) {
	topic, name, flag := a.AddTopic(r.Label, "sns", r.At), r.Get("TopicName"), r.Get("FifoTopic")
	a.topics.Declare(topic, r, name.Text(), r.Get("Arn").Text())
	if fifo := a.IsOn(flag); !flag.Unknown {
		a.fifoTopics[topic] = fifo
	}
}

// topic returns the one that a field refers to. What is defined elsewhere needs no more than a name.
func (a *account) topic(f topology.Field) *topology.Topic {
	topic := cloud.FindOrAdd(a.Topology, &a.topics, f, "sns")
	if _, known := a.fifoTopics[topic]; !known && service(f.Text()) == "sns" && !strings.HasSuffix(f.Text(), "}") {
		a.fifoTopics[topic] = strings.HasSuffix(f.Text(), ".fifo")
	}
	return topic
}

// subscription reads an SNS subscription.
func (a *account) subscription(r *cloud.Resource, from *topology.Topic) {
	protocol, endpoint := r.Get("Protocol"), r.Get("Endpoint")
	kind := strings.ToLower(protocol.Text())
	if protocol.Unknown {
		kind = a.serviceOf(endpoint)
	}
	switch {
	case kind == "sqs" && endpoint.Given:
		a.subscribeQueue(r, from, a.queue(endpoint))
		a.checkPolicy(a.queue(endpoint), r.At, "SNS")
	case kind == "lambda" && endpoint.Given:
		a.subscribeFunction(r, from, a.function(endpoint))
	default:
		// The endpoint is an address, which may be private.
		a.Note(r.At, "a subscription to "+from.Name+" by "+protocol.Text()+" is not modelled", "the scenario runs without it")
		return
	}
	r.Unread("ownerId confirmation* pendingConfirmation endpointAutoConfirms subscriptionRoleArn topicName displayName filterPolicyScope")
}

func (a *account) subscribeQueue(r *cloud.Resource, from *topology.Topic, q *sqsQueue) {
	if fifo, known := a.fifoTopics[from]; known && !fifo && q.fifo {
		a.refuse(r.At, q.Name, "SNS refuses to subscribe the FIFO queue "+q.Name+" to the standard topic "+from.Name+".",
			"Make "+from.Name+" a FIFO topic, or "+q.Name+" a standard queue.")
	}
	a.subscribe(r, from, &q.Part)
}

func (a *account) subscribeFunction(r *cloud.Resource, from *topology.Topic, fn *function) {
	g := a.invoked(fn, "sns")
	if a.fifoTopics[from] {
		a.refuse(r.At, g.Name, "The FIFO topic "+from.Name+" delivers only to SQS queues, so SNS refuses to subscribe the function "+fn.name+".",
			"Subscribe a queue to the topic, and have the function read that queue.")
	}
	a.subscribe(r, from, &g.Part)
}

func (a *account) subscribe(r *cloud.Resource, from *topology.Topic, to *topology.Part) {
	s := subscription{to: to, binding: to.Bind(from, r.At)}
	a.handOff(to, r.Get("RedrivePolicy", "deadLetterTargetArn"))
	f := r.Get("FilterPolicy")
	switch policy := a.pattern(r, f); {
	case len(policy) == 0:
	case a.Choice(r.Get("FilterPolicyScope"), "MessageAttributes", "MessageBody") == "MessageBody":
		s.bodyPolicy = policy
		a.filterByBody(s.binding, f, policy)
		a.noteOverlap(to, s.binding)
	default:
		a.FilterBy(s.binding, f, policy, filter.SNSAttributes, filter.Message{Headers: topology.EventFor(policy)})
		a.noteOverlap(to, s.binding)
	}
	a.subscriptions[from] = append(a.subscriptions[from], s)
}

func (a *account) filterByBody(b *topology.Binding, f topology.Field, policy map[string]any) {
	if a.FilterBy(b, f, policy, filter.SNSBody, filter.Message{Body: topology.EventFor(policy)}); b.Native != nil {
		topology.Add(b.Native, "FilterPolicyScope", topology.Word("MessageBody"))
	}
}

func (a *account) pattern(r *cloud.Resource, f topology.Field) map[string]any {
	document := r.Document(f)
	if f.Given && document == nil {
		a.Note(f.Place, f.Name+" of "+f.Of+" is unknown or cannot be read, so every message passes", "write the filter in the scenario")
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
