// Package aws wires SQS, SNS, EventBridge and Lambda resources into a topology.
package aws

import (
	"cmp"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// account wires up AWS resources, whichever format declared them.
type account struct {
	*topology.Topology
	queues    cloud.Registry[sqsQueue]
	topics    cloud.Registry[topology.Topic]
	buses     cloud.Registry[topology.Topic]
	functions cloud.Registry[function]
	// kinds holds the type of every resource, by its placeholder.
	kinds   map[string]string
	inOrder []*sqsQueue
}

type sqsQueue struct {
	*topology.Group
	fifo bool
	// inlet is the topic by which producers and other queues send to it.
	inlet *topology.Topic
	// catches says that it is where something puts what it gives up on.
	catches bool
	// retention is that of the file, or 0 for the default.
	retention scenario.Duration
}

func newAccount(t *topology.Topology, resources []*cloud.Resource) *account {
	a := &account{Topology: t, kinds: map[string]string{}}
	for _, r := range resources {
		a.kinds[cloud.Placeholder(r.ID)] = r.Kind
	}
	return a
}

func (a *account) addQueue(name string, fifo bool, at topology.Place) *sqsQueue {
	q := &sqsQueue{Group: a.AddGroup(name, "sqs", at), fifo: fifo}
	if fifo {
		q.Broker, q.Keyed = "sqs-fifo", true
	}
	a.inOrder = append(a.inOrder, q)
	return q
}

func (a *account) declareQueue(r *cloud.Resource) {
	name := r.Get("QueueName").Text()
	q := a.addQueue(r.Label, a.IsOn(r.Get("FifoQueue")) || strings.HasSuffix(name, ".fifo"), r.At)
	a.queues.Add(q, r.ID, name, r.Get("Arn").Text())
	a.SetSpan(&q.Part, "ack_timeout", r.Get("VisibilityTimeout"), time.Second)
	q.retention, _ = a.SetSpan(&q.Part, "native.MessageRetentionPeriod", r.Get("MessageRetentionPeriod"), time.Second)
	q.Places["retention"] = q.Places["native.MessageRetentionPeriod"]
	if delay := r.Get("DelaySeconds"); delay.IsSet() {
		a.SetSpan(&q.Part, "native.DelaySeconds", delay, time.Second)
	}
}

// queue returns the one that a field refers to, even if it is defined elsewhere.
func (a *account) queue(f topology.Field) *sqsQueue {
	if q := a.queues.Find(f.Text()); q != nil {
		return q
	}
	q := a.addQueue(cloud.LastPart(f.Text()), strings.HasSuffix(f.Text(), ".fifo"), f.Place)
	q.Elsewhere = true
	a.queues.Add(q, "", f.Text())
	a.Note(f.Place, "the queue "+q.Name+" is defined elsewhere, or in a way that cannot be followed, so it has the default settings", "set its own in the scenario")
	return q
}

// setAside marks the dead-letter queue of something whose failures the scenario does not have.
func (a *account) setAside(f topology.Field) {
	if q := a.queues.Find(f.Text()); q != nil {
		q.catches = true
	}
}

func (a *account) inletOf(q *sqsQueue) *topology.Topic {
	if q.inlet == nil {
		q.inlet = a.AddTopic(q.Name, q.Broker, q.At)
		q.Bind(q.inlet, q.At).Quiet = true
	}
	return q.inlet
}

// redrive reads the redrive policy that r gives a queue.
func (a *account) redrive(q *sqsQueue, r *cloud.Resource) {
	policy := r.Get("RedrivePolicy").Hinted("a second queue's ARN as deadLetterTargetArn, with a maxReceiveCount of 5 or more")
	if q.DeadLetter != nil {
		return
	}
	if q.Places["dead_letter"] = policy.Place; !policy.Given {
		return
	}
	target := r.Get("RedrivePolicy", "deadLetterTargetArn")
	if !target.Given {
		a.File.FailAt(policy.Pos, policy.Name+" of "+policy.Of+" names no queue", "add deadLetterTargetArn")
		return
	}
	to := a.queue(target)
	to.catches = true
	a.SetCount(&q.Part, "max_deliveries", r.Get("RedrivePolicy", "maxReceiveCount"))
	q.DeadLetterTo(topology.Field{Place: topology.Place{Pos: policy.Pos, Name: policy.Name, Of: policy.Of, Given: true}}, a.inletOf(to))
	const guide = "guides/dead-letters.html"
	switch {
	case to.Elsewhere || q.Elsewhere:
	case to.fifo != q.fifo:
		a.AddFlaw(policy.Place, topology.DeadLetterType, q.Name, "Only one of "+q.Name+" and its dead-letter queue "+to.Name+" is a FIFO queue, which SQS refuses.",
			"Make both FIFO queues, or neither.").Guide = guide
	case !q.fifo && q.retention != 0 && to.retention != 0 && to.retention < q.retention:
		at := to.Places["retention"]
		a.AddFlaw(at, topology.DeadLetterRetention, q.Name, to.Name+" keeps messages for less time than "+q.Name+", and a dead letter keeps its age, so an old one expires as it arrives.",
			"Raise "+at.Name+" of "+at.Of+" above that of "+q.Name+".").Guide = guide
	}
}

func (a *account) declareTopic(r *cloud.Resource) {
	a.topics.Add(a.AddTopic(r.Label, "sns", r.At), r.ID, r.Get("TopicName").Text(), r.Get("Arn").Text())
	a.NotModelled(r.Get("ArchivePolicy"))
}

// topic returns the one that a field refers to. What is defined elsewhere needs no more than a name.
func (a *account) topic(f topology.Field) *topology.Topic {
	return cloud.FindOrAdd(a.Topology, &a.topics, f.Text(), "sns", f.Place)
}

func (a *account) declareBus(r *cloud.Resource) {
	a.buses.Add(a.AddTopic(r.Label, "eventbridge", r.At), r.ID, r.Get("Name").Text())
}

func (a *account) bus(f topology.Field) *topology.Topic {
	return cloud.FindOrAdd(a.Topology, &a.buses, cmp.Or(f.Text(), "default"), "eventbridge", f.Place)
}

// serviceOf says what a reference leads to: sqs, sns, events, lambda, another
// service or type of resource, or "" if the file does not tell.
func (a *account) serviceOf(reference string) string {
	switch {
	case service(reference) != "":
		return service(reference)
	case a.queues.Find(reference) != nil:
		return "sqs"
	case a.topics.Find(reference) != nil:
		return "sns"
	case a.buses.Find(reference) != nil:
		return "events"
	case a.findFunction(reference) != nil:
		return "lambda"
	}
	return a.kinds[reference]
}

// finish gives the queues that nothing in the file feeds their own producers.
func (a *account) finish() {
	for _, fn := range a.functions.ByID {
		if a.setAside(fn.deadLetter); fn.invokeConfig != nil {
			a.setAside(fn.invokeConfig.Get("DestinationConfig", "OnFailure", "Destination"))
		}
	}
	for _, q := range a.inOrder {
		fed := len(q.Bindings) > 0
		if !fed {
			a.inletOf(q)
		}
		switch onlyCatches := q.catches && len(q.Bindings) == 1 && q.inlet != nil; {
		case onlyCatches && !q.Lambda:
			q.Idle = topology.HoldsDeadLetters
		case !fed && !q.Lambda && topology.NamedForDeadLetters(q.Name):
			q.Idle = topology.HoldsDeadLetters
			if len(a.Notes) == 0 { // or else what was left out may use it
				a.AddFlaw(q.At, topology.Unreached, q.Name, q.Name+" is named like a dead-letter queue, but no queue or function in the file gives up to it.",
					"Name it in the redrive policy of the queue that it is meant for.").Guide = "guides/dead-letters.html#without-a-dead-letter-queue"
			}
		case !fed && !q.catches:
			q.Bindings[0].Quiet = false
		}
		if !q.fifo && q.Bindings[0].From.Broker != "sqs-fifo" {
			q.Broker = q.Bindings[0].From.Broker // a subscriber of SNS or EventBridge has SQS's rules
		}
	}
}

// service returns the service that an ARN names, or "".
func service(reference string) string {
	if rest, ok := strings.CutPrefix(strings.Replace(reference, cloud.Placeholder("AWS::Partition"), "aws", 1), "arn:"); ok {
		if parts := strings.SplitN(rest, ":", 3); len(parts) == 3 {
			return parts[1]
		}
	}
	return ""
}
