package drivers

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/apache/pulsar-client-go/pulsar"
	"github.com/apache/pulsar-client-go/pulsar/log"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

const pulsarNamespace = "public/default/"

type pulsarTopic struct {
	*topic
	client   pulsar.Client
	producer pulsar.Producer
	// leaving counts the workers' clients that are still closing.
	leaving sync.WaitGroup
}

func dialPulsar(t *topic) (pulsar.Client, error) {
	return pulsar.NewClient(pulsar.ClientOptions{URL: t.server.Addr, Logger: log.DefaultNopLogger(), ConnectionTimeout: requestLimit})
}

func openPulsar(ctx context.Context, t *topic) (_ harness.Broker, err error) {
	if harness.Or(t.Partitions, 1) > 1 {
		return nil, errors.New("the driver has no partitioned topics; leave partitions out")
	}
	p := &pulsarTopic{topic: t}
	if err = p.create(ctx, t.prefix); err != nil {
		return nil, err
	}
	if p.client, err = dialPulsar(t); err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { p.client.Close(); return nil })
	p.producer, err = p.client.CreateProducer(pulsar.ProducerOptions{Topic: pulsarNamespace + t.prefix, DisableBatching: true})
	return p, err
}

func (t *pulsarTopic) admin(name string) string {
	return t.server.Admin + "/admin/v2/persistent/" + pulsarNamespace + name
}

func (t *pulsarTopic) create(ctx context.Context, name string) error {
	err := request(ctx, http.MethodPut, t.admin(name), nil, nil)
	if err == nil {
		t.onClose(func(ctx context.Context) error {
			// A client that is still open would create the topic again.
			t.leaving.Wait()
			return request(ctx, http.MethodDelete, t.admin(name)+"?force=true", nil, nil)
		})
	}
	return err
}

func (t *pulsarTopic) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	return harness.Accepted, second(t.producer.Send(ctx, &pulsar.ProducerMessage{
		Payload: m.Payload(), Key: m.Key, DeliverAfter: harness.Span(m.Delay),
	}))
}

func (t *pulsarTopic) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	if g.AckTimeout != nil {
		return nil, errors.New("only Pulsar's Java client has an ack timeout; leave it out")
	}
	s := &pulsarSubscription{topic: t, options: pulsar.ConsumerOptions{
		Topic: pulsarNamespace + t.prefix, SubscriptionName: t.name(g.Group),
		Type: map[string]pulsar.SubscriptionType{
			"failover": pulsar.Failover, "shared": pulsar.Shared, "key_shared": pulsar.KeyShared,
		}[g.Subscription],
		NackRedeliveryDelay: g.RetryDelay(1), NackPrecisionBit: new(int64), AckWithResponse: true,
		AckGroupingOptions: &pulsar.AckGroupingOptions{},
	}}
	if g.StartFrom == "earliest" {
		s.options.SubscriptionInitialPosition = pulsar.SubscriptionPositionEarliest
	}
	// The subscription outlives the consumer that creates it.
	first, err := t.client.Subscribe(s.options)
	if err != nil {
		return nil, err
	}
	first.Close()
	if g.DeadLetters() {
		return s, s.watchDeadLetters(ctx, g)
	}
	return s, nil
}

type pulsarSubscription struct {
	topic   *pulsarTopic
	options pulsar.ConsumerOptions
	dead    ledger
}

func (s *pulsarSubscription) watchDeadLetters(ctx context.Context, g *harness.Group) error {
	name, limit := s.options.SubscriptionName+"-dead", harness.Limit(g.MaxDeliveries)
	if limit == 0 {
		return errors.New("a dead-letter policy needs a limit; set max_deliveries")
	}
	if harness.Limit(g.Prefetch) == 1 {
		return errors.New("the Go client panics when a consumer without a queue dead-letters; raise prefetch")
	}
	s.options.DLQ = &pulsar.DLQPolicy{MaxDeliveries: uint32(limit), DeadLetterTopic: pulsarNamespace + name}
	if err := s.topic.create(ctx, name); err != nil {
		return err
	}
	watcher, err := s.topic.client.Subscribe(pulsar.ConsumerOptions{Topic: pulsarNamespace + name, SubscriptionName: name})
	if err != nil {
		return err
	}
	s.topic.onClose(func(context.Context) error { watcher.Close(); return nil })
	go func() {
		for m, err := watcher.Receive(ctx); err == nil; m, err = watcher.Receive(ctx) {
			s.dead.add(harness.Number(m.Payload()))
		}
	}()
	return nil
}

func (s *pulsarSubscription) Connect(ctx context.Context, w *harness.Worker) error {
	client, err := dialPulsar(s.topic.topic)
	if err != nil {
		return err
	}
	// The client takes no dialer. To the broker, a consumer that closes without
	// acknowledging is the same as one whose connection drops.
	s.topic.leaving.Go(func() { <-ctx.Done(); client.Close() })
	options, g := s.options, w.Group
	options.Name = w.Name()
	// A queue of one still fetches ahead, so a worker that may hold only the
	// running message has none.
	prefetch := harness.Limit(g.Prefetch)
	options.EnableZeroQueueConsumer = prefetch == 1
	options.ReceiverQueueSize = max(prefetch-1, 0)
	consumer, err := client.Subscribe(options)
	if err != nil {
		if strings.Contains(err.Error(), "ConsumerBusy") {
			return nil // an exclusive subscription turned this worker away
		}
		return err
	}
	go func() {
		for prefetch == 0 || w.AwaitFree() {
			m, err := consumer.Receive(ctx)
			if err != nil {
				w.Check(err)
				return
			}
			d := harness.Delivery{Message: harness.Number(m.Payload()), Attempt: int(m.RedeliveryCount()) + 1}
			d.Ack = func() error { return consumer.Ack(m) }
			d.Retry = func(time.Duration) error { consumer.Nack(m); return nil }
			d.Reject = func() error { g.GiveUp(d.Message); return d.Ack() }
			w.Offer(d)
		}
	}()
	return nil
}

func (s *pulsarSubscription) Backlog(ctx context.Context) (harness.Backlog, error) {
	var stats struct {
		Subscriptions map[string]struct {
			Backlog int `json:"msgBacklog"`
		} `json:"subscriptions"`
	}
	err := request(ctx, http.MethodGet, s.topic.admin(s.topic.prefix)+"/stats?getPreciseBacklog=true", nil, &stats)
	return harness.Backlog{Outstanding: stats.Subscriptions[s.options.SubscriptionName].Backlog, Dead: s.dead.list()}, err
}
