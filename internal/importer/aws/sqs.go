package aws

import (
	"cmp"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/importer/cloud"
	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

type sqsQueue struct {
	*topology.Group
	// resource is nil for a queue that is defined elsewhere, or that SAM makes.
	resource *cloud.Resource
	// fifo is a guess unless typeKnown.
	fifo, typeKnown bool
	// inlet is the topic by which producers and other queues send to it.
	inlet *topology.Topic
	// catches says that it is where something puts what it gives up on.
	catches bool
	// retention is 0 if it is unknown.
	retention scenario.Duration
	hasPolicy bool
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
	name, flag := r.Get("QueueName"), r.Get("FifoQueue")
	namedFIFO := strings.HasSuffix(name.Text(), ".fifo")
	q := a.addQueue(r.Label, a.IsOn(flag) || namedFIFO, r.At)
	q.resource, q.typeKnown, q.Caveat, q.hasPolicy = r, !flag.Unknown || namedFIFO, r.Caveat, r.Get("Policy").Given
	a.queues.Declare(q, r, name.Text(), r.Get("Arn").Text())
	a.Queues.Add(topology.SQS+"/"+cmp.Or(name.Text(), r.Label), r.At.File, q.Group)
	a.SetSpan(&q.Part, "ack_timeout", r.Get("VisibilityTimeout"), time.Second)
	retention := r.Get("MessageRetentionPeriod")
	if q.retention, _ = a.SetSpan(&q.Part, "native.MessageRetentionPeriod", retention, time.Second); !retention.Given {
		q.retention, _ = scenario.ParseDuration(a.DefaultOf("sqs", "retention"))
	}
	q.Places["retention"] = q.Places["native.MessageRetentionPeriod"]
	if delay := r.Get("DelaySeconds"); delay.IsSet() {
		a.SetSpan(&q.Part, "native.DelaySeconds", delay, time.Second)
	}
	// Terraform prints its default, which is the size that SQS long had as its limit.
	if size := r.Get("MaximumMessageSize"); size.Text() != "262144" {
		a.NotModelled(size)
	}
	byContent := r.Get("ContentBasedDeduplication")
	switch {
	case flag.Unknown:
	case namedFIFO && !a.IsOn(flag):
		a.refuse(name.Place, q.Name, "SQS refuses a name that ends in .fifo for a standard queue.", "Set "+flag.Name+" of "+r.At.Of+" to true.")
	case q.fifo && !namedFIFO && name.Given && !strings.HasSuffix(name.Text(), "}"):
		a.refuse(name.Place, q.Name, "SQS refuses a FIFO queue whose name does not end in .fifo.", "Add .fifo to "+name.Name+" of "+r.At.Of+".")
	case !q.fifo && a.IsOn(byContent):
		a.refuse(byContent.Place, q.Name, "SQS refuses "+byContent.Name+" on a standard queue.", "Remove it, or make "+r.At.Of+" a FIFO queue.")
	default:
		a.NotModelled(byContent)
	}
}

// queue returns the one that a field refers to, even if it is defined elsewhere.
func (a *account) queue(f topology.Field) *sqsQueue {
	if q := a.queues.Find(f); q != nil {
		return q
	}
	q := a.addQueue(cloud.LastPart(f.Text()), strings.HasSuffix(f.Text(), ".fifo"), f.Place)
	q.Elsewhere, q.typeKnown = true, service(f.Text()) == "sqs" && !strings.HasSuffix(f.Text(), "}")
	a.queues.Add(q, f.Scope, f.Text())
	a.Note(f.Place, "the queue "+q.Name+" is defined elsewhere, or in a way that cannot be followed, so its settings are unknown", "give the file that defines it too")
	return q
}

func (a *account) inletOf(q *sqsQueue) *topology.Topic {
	if q.inlet == nil {
		q.inlet = a.AddTopic(q.Name, q.Broker, q.At)
		q.Bind(q.inlet, q.At).Quiet = true
	}
	return q.inlet
}

// readQueuePolicy marks the queues that have an access policy. What the policy allows is not read.
func (a *account) readQueuePolicy(r *cloud.Resource) {
	found := false
	r.Visit(func(_ string, f topology.Field) {
		if q := cmp.Or(a.queues.Find(f), a.queues.Find(topology.Field{Value: topology.Unknown(f.Text()), Scope: f.Scope})); q != nil {
			q.hasPolicy, found = true, true
		}
	})
	a.looseEnds[r.Scope] = a.looseEnds[r.Scope] || !found
}

// checkPolicy reports a queue that a service may not send to. The send then fails without a retry.
func (a *account) checkPolicy(q *sqsQueue, at topology.Place, service string) {
	if q.resource != nil && !q.hasPolicy && !a.looseEnds[q.resource.Scope] {
		q.hasPolicy = true // once is enough
		a.AddFlaw(at, topology.MissingPermission, q.Name,
			"No queue policy in these files lets "+service+" send to "+q.Name+". Without one, each publish succeeds and its message is lost.",
			"Add a queue policy that allows sqs:SendMessage for "+strings.ToLower(strings.Replace(service, "EventBridge", "events", 1))+".amazonaws.com.")
	}
}

// readRedrivePolicy reads the resource by which Terraform gives a queue its policy.
func (a *account) readRedrivePolicy(r *cloud.Resource) {
	url := r.Get("QueueUrl")
	if a.queues.Find(url) == nil && url.Unknown {
		for _, q := range a.inOrder {
			if q.resource != nil && q.resource.Scope == r.Scope {
				q.Caveat = "The queue of " + r.At.Of + " is unknown, and may be this one."
			}
		}
	}
	a.redrive(a.queue(url), r)
}

// redrive reads the redrive policy that r gives a queue.
func (a *account) redrive(q *sqsQueue, r *cloud.Resource) {
	policy := r.Get("RedrivePolicy").Hinted("a second queue's ARN as deadLetterTargetArn, with a maxReceiveCount of 5 or more")
	if q.DeadLetter != nil {
		return
	}
	target := r.Get("RedrivePolicy", "deadLetterTargetArn")
	if q.Places["dead_letter"] = policy.Place; !policy.Given || !target.Given && r.Document(policy) != nil && len(r.Document(policy)) == 0 {
		return
	}
	if !target.Given {
		a.Fail(policy.Place, policy.Name+" of "+policy.Of+" names no queue", "add deadLetterTargetArn")
		return
	}
	to := a.queue(target)
	if to.catches = true; to.Elsewhere && target.Unknown {
		a.looseLetters[r.Scope] = q.Name
	}
	a.SetCount(&q.Part, "max_deliveries", r.Get("RedrivePolicy", "maxReceiveCount"))
	policy.Unknown, policy.Hint = false, ""
	q.DeadLetterTo(policy, a.inletOf(to))
	switch {
	case q.typeKnown && to.typeKnown && to.fifo != q.fifo:
		a.AddFlaw(policy.Place, topology.DeadLetterType, q.Name, "Only one of "+q.Name+" and its dead-letter queue "+to.Name+" is a FIFO queue, which SQS refuses.",
			"Make both FIFO queues, or neither.")
	case !q.fifo && to.retention != 0 && to.retention < q.retention:
		at := to.Places["retention"]
		a.AddFlaw(at, topology.DeadLetterRetention, q.Name,
			to.Name+" keeps messages for "+to.retention.String()+" and "+q.Name+" for "+q.retention.String()+". A dead letter keeps its age, so an old one expires as it arrives.",
			"Raise "+at.Name+" of "+at.Of+" to 1209600, the most that SQS allows.")
	}
}

// markFailureQueues finds the queues that any resource, modelled or not, names as the place for its failures.
func (a *account) markFailureQueues(resources []*cloud.Resource) {
	for _, r := range resources {
		r.Visit(func(path string, f topology.Field) {
			if topology.NamedLike(path, "dead ", "deadletter", "dlq ", "failure ", "on error ") {
				if q := a.queues.Find(f); q != nil && q.resource != r {
					q.catches = true
				}
			}
		})
	}
}

// assignRoles gives the queues that nothing in the files feeds their own producers, and takes the
// workers from those that only hold failures.
func (a *account) assignRoles() {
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
				a.AddFlaw(q.At, topology.Unreached, q.Name, q.Name+" is named like a dead-letter queue, but no queue or function in these files gives up to it.",
					"Name it in the redrive policy of the queue that it is meant for.").Guide = "guides/dead-letters.html#without-a-dead-letter-queue"
			}
		case !fed && !q.catches:
			if q.Bindings[0].Quiet = false; q.resource != nil && !q.Lambda && q.DeadLetter == nil && a.looseLetters[q.resource.Scope] != "" {
				q.Caveat = "It may hold the dead letters of " + a.looseLetters[q.resource.Scope] + ", whose dead-letter queue is unknown."
			}
		}
		if !q.fifo && q.Bindings[0].From.Broker != "sqs-fifo" {
			q.Broker = q.Bindings[0].From.Broker // a subscriber of SNS or EventBridge has SQS's rules
		}
	}
}
