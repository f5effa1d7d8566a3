package drivers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

// AWSConfig is written out in full so that the SDK never looks for real
// credentials, a metadata service or an endpoint of its own.
func AWSConfig(server *servers.Server) aws.Config {
	return aws.Config{
		Region: "us-east-1", BaseEndpoint: &server.Addr,
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "conformance", SecretAccessKey: "conformance"}, nil
		}),
	}
}

// sqsQueues gives each group a queue. SNS and EventBridge build on it.
type sqsQueues struct {
	*topic
	client *sqs.Client
	fifo   bool
	queues []*sqsQueue
	// number finds a message's number in what a queue hands out.
	number func(types.Message) int
}

func newSQSQueues(t *topic) *sqsQueues {
	return &sqsQueues{
		topic: t, client: sqs.NewFromConfig(AWSConfig(t.server)), fifo: t.scenario.Broker == "sqs-fifo",
		number: func(m types.Message) int { return harness.Number([]byte(*m.Body)) },
	}
}

func openSQS(_ context.Context, t *topic) (harness.Broker, error) { return newSQSQueues(t), nil }

// Publish cannot tell a duplicate, which SQS accepts like any other message.
func (t *sqsQueues) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	for _, q := range t.queues {
		if err := q.send(ctx, m); err != nil {
			return 0, err
		}
	}
	return harness.Accepted, nil
}

func (q *sqsQueue) send(ctx context.Context, m *harness.Message) error {
	send := &sqs.SendMessageInput{QueueUrl: q.url, MessageBody: aws.String(string(m.Payload()))}
	if q.topic.fifo {
		send.MessageGroupId = aws.String(cmp.Or(m.Key, "all"))
		send.MessageDeduplicationId = aws.String(cmp.Or(m.DedupID, "message-"+strconv.Itoa(m.Number)))
	} else {
		send.DelaySeconds = seconds(harness.Span(m.Delay))
	}
	return second(q.topic.client.SendMessage(ctx, send))
}

// seconds rounds up to the only unit that SQS and Pub/Sub deadlines have.
func seconds(d time.Duration) int32 { return int32((d + time.Second - 1) / time.Second) }

func (t *sqsQueues) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	return t.queueFor(ctx, g)
}

func (t *sqsQueues) queueFor(ctx context.Context, g *harness.Group) (*sqsQueue, error) {
	attributes := map[string]string{}
	if g.AckTimeout != nil {
		attributes["VisibilityTimeout"] = fmt.Sprint(seconds(harness.Span(g.AckTimeout)))
	}
	if delay, ok := g.Native["DelaySeconds"]; ok {
		attributes["DelaySeconds"] = fmt.Sprint(delay)
	}
	var dead *sqsQueue
	if g.DeadLetters() {
		target, err := t.deadLetterQueue(ctx, g)
		if err != nil {
			return nil, err
		}
		if g.DeadLetterTopic() == "" {
			dead = target
		}
		native, _ := g.Native["maxReceiveCount"].(float64)
		limit := cmp.Or(int(native), harness.Limit(g.MaxDeliveries))
		if limit == 0 {
			return nil, errors.New("a redrive policy needs a limit; set max_deliveries")
		}
		attributes["RedrivePolicy"] = fmt.Sprintf(`{"deadLetterTargetArn": %q, "maxReceiveCount": %d}`, target.arn, limit)
	}
	q, err := t.create(ctx, t.name(g.Group), attributes)
	if err != nil {
		return nil, err
	}
	q.group, q.deadQueue = g, dead
	t.queues = append(t.queues, q)
	return q, nil
}

// deadLetterQueue returns the queue of the group that reads g's dead-letter topic, or else makes one.
func (t *sqsQueues) deadLetterQueue(ctx context.Context, g *harness.Group) (*sqsQueue, error) {
	name := g.DeadLetterTopic()
	if name == "" {
		return t.create(ctx, t.name(g.Group)+"-dead", map[string]string{})
	}
	if target, ok := t.topics[name].broker.(*sqsQueues); ok && len(target.queues) == 1 {
		return target.queues[0], nil
	}
	return nil, errors.New("a redrive policy names one queue; use sqs or sqs-fifo, with one group on the dead-letter topic")
}

func (t *sqsQueues) create(ctx context.Context, name string, attributes map[string]string) (*sqsQueue, error) {
	if t.fifo {
		name, attributes["FifoQueue"] = name+".fifo", "true"
	}
	created, err := t.client.CreateQueue(ctx, &sqs.CreateQueueInput{QueueName: &name, Attributes: attributes})
	if err != nil {
		return nil, err
	}
	q := &sqsQueue{topic: t, url: created.QueueUrl}
	t.onClose(func(ctx context.Context) error {
		return second(t.client.DeleteQueue(ctx, &sqs.DeleteQueueInput{QueueUrl: q.url}))
	})
	attributes, err = q.attributes(ctx)
	q.arn = attributes["QueueArn"]
	return q, err
}

type sqsQueue struct {
	topic     *sqsQueues
	group     *harness.Group
	url       *string
	arn       string
	deadQueue *sqsQueue
	dead      []int
	// receiving admits one receive at a time. With two at once, moto can hand
	// out a message twice, or two of one FIFO group.
	receiving sync.Mutex
}

func (q *sqsQueue) attributes(ctx context.Context) (map[string]string, error) {
	reply, err := q.topic.client.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: q.url, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
	})
	if err != nil {
		return nil, err
	}
	return reply.Attributes, nil
}

func (q *sqsQueue) receive(ctx context.Context, most int, wait int32) ([]types.Message, error) {
	q.receiving.Lock()
	defer q.receiving.Unlock()
	reply, err := q.topic.client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
		QueueUrl: q.url, MaxNumberOfMessages: int32(most), WaitTimeSeconds: wait, MessageAttributeNames: []string{"All"},
		MessageSystemAttributeNames: []types.MessageSystemAttributeName{types.MessageSystemAttributeNameApproximateReceiveCount},
	})
	if err != nil {
		return nil, err
	}
	return reply.Messages, nil
}

func (q *sqsQueue) delete(ctx context.Context, m types.Message) error {
	return second(q.topic.client.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: q.url, ReceiptHandle: m.ReceiptHandle}))
}

func (q *sqsQueue) Connect(ctx context.Context, w *harness.Worker) error {
	go w.Pull(int(harness.Or(w.Group.Prefetch, 1)), func(room int) ([]harness.Delivery, error) {
		messages, err := q.receive(ctx, room, 1)
		var deliveries []harness.Delivery
		for _, m := range messages {
			deliveries = append(deliveries, q.delivery(ctx, w.Group, m))
		}
		return deliveries, err
	})
	return nil
}

func (q *sqsQueue) delivery(ctx context.Context, g *harness.Group, m types.Message) harness.Delivery {
	hide := func(span time.Duration) error {
		return second(q.topic.client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{
			QueueUrl: q.url, ReceiptHandle: m.ReceiptHandle, VisibilityTimeout: seconds(span),
		}))
	}
	d := harness.Delivery{Message: q.topic.number(m), Attempt: harness.Number([]byte(m.Attributes["ApproximateReceiveCount"]))}
	d.Ack = func() error { return q.delete(ctx, m) }
	d.Reject = func() error { g.GiveUp(d.Message); return d.Ack() }
	if g.Retry != nil {
		d.Retry = hide
	}
	if harness.Or(g.Extend, false) {
		d.Extend = func() error { return hide(harness.Span(g.AckTimeout)) }
	}
	return d
}

// Evict outwaits the workers' long polls, which go on taking messages after their callers have gone.
func (q *sqsQueue) Evict(ctx context.Context) error {
	harness.Pause(ctx, 2*time.Second)
	return ctx.Err()
}

func (q *sqsQueue) Backlog(ctx context.Context) (backlog harness.Backlog, err error) {
	attributes, err := q.attributes(ctx)
	if err != nil {
		return backlog, err
	}
	for _, state := range []string{"", "NotVisible", "Delayed"} {
		backlog.Outstanding += harness.Number([]byte(attributes["ApproximateNumberOfMessages"+state]))
	}
	err = q.collectDeadLetters(ctx)
	backlog.Dead = q.dead
	return backlog, err
}

// collectDeadLetters empties the queue's own dead-letter queue into q.dead.
func (q *sqsQueue) collectDeadLetters(ctx context.Context) error {
	for q.deadQueue != nil {
		messages, err := q.deadQueue.receive(ctx, 1, 0)
		if err != nil || len(messages) == 0 {
			return err
		}
		q.dead = append(q.dead, q.topic.number(messages[0]))
		if err = q.deadQueue.delete(ctx, messages[0]); err != nil {
			return err
		}
	}
	return nil
}
