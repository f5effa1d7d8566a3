package drivers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

const (
	pubsubProject = "projects/conformance"
	// pubsubOutstanding is the default flow-control limit of Google's clients.
	pubsubOutstanding = 1000
)

// pubsubTopic uses the generated client over a plain connection, which has no
// way to find credentials. The emulator's streaming pull drops nacks.
type pubsubTopic struct {
	*topic
	publisher  pubsubpb.PublisherClient
	subscriber pubsubpb.SubscriberClient
	// The witnesses have a topic of their own, because the emulator keeps one
	// count of a message's deliveries for all of a topic's subscriptions.
	path, witnessed string
}

func openPubSub(ctx context.Context, t *topic) (harness.Broker, error) {
	conn, err := grpc.NewClient(t.server.Addr, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { return conn.Close() })
	p := &pubsubTopic{topic: t, publisher: pubsubpb.NewPublisherClient(conn), subscriber: pubsubpb.NewSubscriberClient(conn)}
	if p.path, err = p.createTopic(ctx, t.prefix); err == nil {
		p.witnessed, err = p.createTopic(ctx, t.prefix+"-witness")
	}
	return p, err
}

func (t *pubsubTopic) createTopic(ctx context.Context, name string) (string, error) {
	path := pubsubProject + "/topics/" + name
	_, err := t.publisher.CreateTopic(ctx, &pubsubpb.Topic{Name: path})
	if err == nil {
		t.onClose(func(ctx context.Context) error {
			return second(t.publisher.DeleteTopic(ctx, &pubsubpb.DeleteTopicRequest{Topic: path}))
		})
	}
	return path, err
}

func (t *pubsubTopic) createSubscription(ctx context.Context, name string, s *pubsubpb.Subscription) (string, error) {
	s.Name = pubsubProject + "/subscriptions/" + name
	_, err := t.subscriber.CreateSubscription(ctx, s)
	if err == nil {
		t.onClose(func(ctx context.Context) error {
			return second(t.subscriber.DeleteSubscription(ctx, &pubsubpb.DeleteSubscriptionRequest{Subscription: s.Name}))
		})
	}
	return s.Name, err
}

func (t *pubsubTopic) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	message := &pubsubpb.PubsubMessage{Data: m.Payload(), OrderingKey: m.Key, Attributes: map[string]string{}}
	for name, value := range m.Headers {
		message.Attributes[name] = fmt.Sprint(value)
	}
	publish := func(topic string) error {
		return second(t.publisher.Publish(ctx, &pubsubpb.PublishRequest{Topic: topic, Messages: []*pubsubpb.PubsubMessage{message}}))
	}
	return harness.Accepted, errors.Join(publish(t.witnessed), publish(t.path))
}

func (t *pubsubTopic) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	filter, err := contentFilter(g)
	if err != nil {
		return nil, err
	}
	// The shortest deadline is also the default, which the emulator does not fill in.
	const deadline = 10
	s, name := &pubsubSubscription{topic: t, group: g}, t.name(g.Group)
	settings := &pubsubpb.Subscription{
		Topic: t.path, Filter: filter, EnableMessageOrdering: harness.Or(g.Ordered, false),
		AckDeadlineSeconds: max(seconds(harness.Span(g.AckTimeout)), deadline),
	}
	if g.Retry != nil {
		settings.RetryPolicy = &pubsubpb.RetryPolicy{MinimumBackoff: durationpb.New(g.RetryDelay(1))}
	}
	if g.DeadLetterTopic() != "" {
		return nil, errors.New("the driver has no named dead-letter topics; write dead_letter: true")
	}
	if g.DeadLetters() {
		policy := &pubsubpb.DeadLetterPolicy{MaxDeliveryAttempts: int32(harness.Limit(g.MaxDeliveries))}
		if policy.DeadLetterTopic, err = t.createTopic(ctx, name+"-dead"); err != nil {
			return nil, err
		}
		settings.DeadLetterPolicy = policy
		dead := &pubsubpb.Subscription{Topic: policy.DeadLetterTopic, AckDeadlineSeconds: deadline}
		if s.dead.path, err = t.createSubscription(ctx, name+"-dead", dead); err != nil {
			return nil, err
		}
	}
	witness := &pubsubpb.Subscription{Topic: t.witnessed, Filter: filter, AckDeadlineSeconds: deadline}
	if s.witness.path, err = t.createSubscription(ctx, name+"-witness", witness); err != nil {
		return nil, err
	}
	s.path, err = t.createSubscription(ctx, name, settings)
	return s, err
}

type pubsubSubscription struct {
	topic         *pubsubTopic
	group         *harness.Group
	path          string
	witness, dead pubsubRecord
	acked         ledger
}

// pubsubRecord is a subscription whose messages are only noted.
type pubsubRecord struct {
	path    string
	numbers []int
}

func (t *pubsubTopic) pull(ctx context.Context, path string, most int) ([]*pubsubpb.ReceivedMessage, error) {
	//nolint:staticcheck // The emulator sleeps on an empty pull unless it is told to return.
	reply, err := t.subscriber.Pull(ctx, &pubsubpb.PullRequest{Subscription: path, MaxMessages: int32(most), ReturnImmediately: true})
	return reply.GetReceivedMessages(), err
}

func (t *pubsubTopic) acknowledge(ctx context.Context, path string, m *pubsubpb.ReceivedMessage) error {
	return second(t.subscriber.Acknowledge(ctx, &pubsubpb.AcknowledgeRequest{Subscription: path, AckIds: []string{m.GetAckId()}}))
}

func (s *pubsubSubscription) Connect(ctx context.Context, w *harness.Worker) error {
	go w.Pull(int(harness.Or(s.group.Prefetch, pubsubOutstanding)), func(room int) ([]harness.Delivery, error) {
		messages, err := s.topic.pull(ctx, s.path, room)
		if len(messages) == 0 {
			harness.Pause(ctx, pollEvery)
		}
		var deliveries []harness.Delivery
		for _, m := range messages {
			deliveries = append(deliveries, s.delivery(ctx, m))
		}
		return deliveries, err
	})
	return nil
}

func (s *pubsubSubscription) delivery(ctx context.Context, m *pubsubpb.ReceivedMessage) harness.Delivery {
	lease := func(span time.Duration) error {
		return second(s.topic.subscriber.ModifyAckDeadline(ctx, &pubsubpb.ModifyAckDeadlineRequest{
			Subscription: s.path, AckIds: []string{m.GetAckId()}, AckDeadlineSeconds: seconds(span),
		}))
	}
	d := harness.Delivery{Message: harness.Number(m.GetMessage().GetData()), Attempt: int(m.GetDeliveryAttempt())}
	d.Ack = func() error { s.acked.add(d.Message); return s.topic.acknowledge(ctx, s.path, m) }
	d.Reject = func() error { s.group.GiveUp(d.Message); return d.Ack() }
	d.Retry = func(time.Duration) error { return lease(0) }
	if harness.Or(s.group.Extend, true) {
		d.Extend = func() error { return lease(harness.Span(s.group.AckTimeout)) }
	}
	return d
}

// Backlog is calculated, as the API does not give it: what the witness
// got, less what was acknowledged or dead-lettered.
func (s *pubsubSubscription) Backlog(ctx context.Context) (harness.Backlog, error) {
	for _, record := range []*pubsubRecord{&s.witness, &s.dead} {
		if record.path == "" {
			continue
		}
		messages, err := s.topic.pull(ctx, record.path, pubsubOutstanding)
		if err != nil {
			return harness.Backlog{}, err
		}
		for _, m := range messages {
			record.numbers = append(record.numbers, harness.Number(m.GetMessage().GetData()))
			if err = s.topic.acknowledge(ctx, record.path, m); err != nil {
				return harness.Backlog{}, err
			}
		}
	}
	backlog := harness.Backlog{Routed: s.witness.numbers, Dead: s.dead.numbers}
	settled := append(s.acked.list(), backlog.Dead...)
	for _, number := range backlog.Routed {
		if !slices.Contains(settled, number) {
			backlog.Outstanding++
		}
	}
	return backlog, nil
}
