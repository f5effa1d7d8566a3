package importer

import (
	"cmp"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// account wires up AWS resources, whichever format declared them.
type account struct {
	*Topology
	queues    registry[sqsQueue]
	topics    registry[Topic]
	buses     registry[Topic]
	functions registry[function]
	// kinds holds the type of every resource, by its placeholder.
	kinds   map[string]string
	inOrder []*sqsQueue
}

type sqsQueue struct {
	*Group
	fifo bool
	// inlet is the topic by which producers and other queues send to it.
	inlet *Topic
	// catches says that it is where something puts what it gives up on.
	catches bool
	// retention is that of the file, or 0 for the default.
	retention scenario.Duration
}

func newAccount(t *Topology, resources []*resource) *account {
	a := &account{Topology: t, kinds: map[string]string{}}
	for _, r := range resources {
		a.kinds[placeholder(r.id)] = r.kind
	}
	return a
}

func (a *account) addQueue(name string, fifo bool, at Place) *sqsQueue {
	q := &sqsQueue{Group: a.addGroup(name, "sqs", at), fifo: fifo}
	if fifo {
		q.Broker, q.keyed = "sqs-fifo", true
	}
	a.inOrder = append(a.inOrder, q)
	return q
}

func (a *account) declareQueue(r *resource) {
	name := r.get("QueueName").text()
	q := a.addQueue(r.label, a.isOn(r.get("FifoQueue")) || strings.HasSuffix(name, ".fifo"), r.at)
	a.queues.add(q, r.id, name, r.get("Arn").text())
	a.setSpan(&q.part, "ack_timeout", r.get("VisibilityTimeout"), time.Second)
	q.retention, _ = a.setSpan(&q.part, "native.MessageRetentionPeriod", r.get("MessageRetentionPeriod"), time.Second)
	q.Places["retention"] = q.Places["native.MessageRetentionPeriod"]
	if delay := r.get("DelaySeconds"); delay.isSet() {
		a.setSpan(&q.part, "native.DelaySeconds", delay, time.Second)
	}
}

// queue returns the one that a field refers to, even if it is defined elsewhere.
func (a *account) queue(f field) *sqsQueue {
	if q := a.queues.find(f.text()); q != nil {
		return q
	}
	q := a.addQueue(lastPart(f.text()), strings.HasSuffix(f.text(), ".fifo"), f.Place)
	q.Elsewhere = true
	a.queues.add(q, "", f.text())
	a.note(f.Place, "the queue "+q.Name+" is defined elsewhere, or in a way that cannot be followed, so it has the default settings", "set its own in the scenario")
	return q
}

// setAside marks the dead-letter queue of something whose failures the scenario does not have.
func (a *account) setAside(f field) {
	if q := a.queues.find(f.text()); q != nil {
		q.catches = true
	}
}

func (a *account) inletOf(q *sqsQueue) *Topic {
	if q.inlet == nil {
		q.inlet = a.addTopic(q.Name, q.Broker, q.At)
		q.bind(q.inlet, q.At).quiet = true
	}
	return q.inlet
}

// redrive reads the redrive policy that r gives a queue.
func (a *account) redrive(q *sqsQueue, r *resource) {
	policy := r.get("RedrivePolicy").hinted("a second queue's ARN as deadLetterTargetArn, with a maxReceiveCount of 5 or more")
	if q.deadLetter != nil {
		return
	}
	if q.Places["dead_letter"] = policy.Place; !policy.Given {
		return
	}
	target := r.get("RedrivePolicy", "deadLetterTargetArn")
	if !target.Given {
		a.file.FailAt(policy.Pos, policy.Name+" of "+policy.Of+" names no queue", "add deadLetterTargetArn")
		return
	}
	to := a.queue(target)
	to.catches = true
	a.setCount(&q.part, "max_deliveries", r.get("RedrivePolicy", "maxReceiveCount"))
	q.deadLetterTo(field{Place: Place{Pos: policy.Pos, Name: policy.Name, Of: policy.Of, Given: true}}, a.inletOf(to))
	const guide = "guides/dead-letters.html"
	switch {
	case to.Elsewhere || q.Elsewhere:
	case to.fifo != q.fifo:
		a.flaw(policy.Place, "dead-letter-type", q.Name, "Only one of "+q.Name+" and its dead-letter queue "+to.Name+" is a FIFO queue, which SQS refuses.",
			"Make both FIFO queues, or neither.", guide)
	case !q.fifo && q.retention != 0 && to.retention != 0 && to.retention < q.retention:
		at := to.Places["retention"]
		a.flaw(at, "dead-letter-retention", q.Name, to.Name+" keeps messages for less time than "+q.Name+", and a dead letter keeps its age, so an old one expires as it arrives.",
			"Raise "+at.Name+" of "+at.Of+" above that of "+q.Name+".", guide)
	}
}

func (a *account) declareTopic(r *resource) {
	a.topics.add(a.addTopic(r.label, "sns", r.at), r.id, r.get("TopicName").text(), r.get("Arn").text())
	a.leaveOut(r.get("ArchivePolicy"))
}

// topic returns the one that a field refers to. What is defined elsewhere needs no more than a name.
func (a *account) topic(f field) *Topic { return a.findOrAdd(&a.topics, f.text(), "sns", f.Place) }

func (a *account) declareBus(r *resource) {
	a.buses.add(a.addTopic(r.label, "eventbridge", r.at), r.id, r.get("Name").text())
}

func (a *account) bus(f field) *Topic {
	return a.findOrAdd(&a.buses, cmp.Or(f.text(), "default"), "eventbridge", f.Place)
}

func (t *Topology) findOrAdd(known *registry[Topic], reference, broker string, at Place) *Topic {
	topic := known.find(reference)
	if topic == nil {
		topic = t.addTopic(lastPart(reference), broker, at)
		known.add(topic, "", reference)
	}
	return topic
}

// serviceOf says what a reference leads to: sqs, sns, events, lambda, another
// service or type of resource, or "" if the file does not tell.
func (a *account) serviceOf(reference string) string {
	switch {
	case service(reference) != "":
		return service(reference)
	case a.queues.find(reference) != nil:
		return "sqs"
	case a.topics.find(reference) != nil:
		return "sns"
	case a.buses.find(reference) != nil:
		return "events"
	case a.findFunction(reference) != nil:
		return "lambda"
	}
	return a.kinds[reference]
}

// finish gives the queues that nothing in the file feeds their own producers.
func (a *account) finish() {
	for _, fn := range a.functions.byID {
		if a.setAside(fn.deadLetter); fn.invokeConfig != nil {
			a.setAside(fn.invokeConfig.get("DestinationConfig", "OnFailure", "Destination"))
		}
	}
	for _, q := range a.inOrder {
		fed := len(q.bindings) > 0
		if !fed {
			a.inletOf(q)
		}
		switch onlyCatches := q.catches && len(q.bindings) == 1 && q.inlet != nil; {
		case onlyCatches && !q.lambda:
			q.idle = holdsDeadLetters
		case !fed && !q.lambda && namedForDeadLetters(q.Name):
			q.idle = holdsDeadLetters
			if len(a.Notes) == 0 { // or else what was left out may use it
				a.flaw(q.At, "unreached", q.Name, q.Name+" is named like a dead-letter queue, but no queue or function in the file gives up to it.",
					"Name it in the redrive policy of the queue that it is meant for.", "guides/dead-letters.html#without-a-dead-letter-queue")
			}
		case !fed && !q.catches:
			q.bindings[0].quiet = false
		}
		if !q.fifo && q.bindings[0].from.Broker != "sqs-fifo" {
			q.Broker = q.bindings[0].from.Broker // a subscriber of SNS or EventBridge has SQS's rules
		}
	}
}
