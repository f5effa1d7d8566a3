package drivers

import (
	"context"
	"errors"
	"fmt"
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
	stored   positions[pulsar.MessageID]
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
	if age := harness.Span(t.Retention); age > 0 {
		policy := fmt.Appendf(nil, `{"retentionTimeInMinutes": %d, "retentionSizeInMB": -1}`, (age+time.Minute-1)/time.Minute)
		if err = request(ctx, http.MethodPost, p.admin(t.prefix)+"/retention", policy, nil); err != nil {
			return nil, err
		}
	}
	if p.client, err = dialPulsar(t); err != nil {
		return nil, err
	}
	t.onClose(func(context.Context) error { p.client.Close(); return nil })
	return p, p.createProducer()
}

func (t *pulsarTopic) createProducer() (err error) {
	t.producer, err = t.client.CreateProducer(pulsar.ProducerOptions{Topic: pulsarNamespace + t.prefix, DisableBatching: true})
	return err
}

// Reconnect makes a new producer, as the old one may back off for a minute.
func (t *pulsarTopic) Reconnect(context.Context) error {
	t.producer.Close()
	return t.createProducer()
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
	id, err := t.producer.Send(ctx, &pulsar.ProducerMessage{Payload: m.Payload(), Key: m.Key, DeliverAfter: harness.Span(m.Delay)})
	t.stored.add(m.Number, id)
	return harness.Accepted, err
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
	if topic := g.DeadLetterTopic(); topic != "" {
		s.options.DLQ = &pulsar.DLQPolicy{MaxDeliveries: uint32(limit), DeadLetterTopic: pulsarNamespace + s.topic.topics[topic].prefix}
		return nil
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

// Evict waits until the broker has seen the workers' consumers close.
func (s *pulsarSubscription) Evict(ctx context.Context) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		stats, err := s.stats(ctx)
		return len(stats.Consumers) == 0, err
	})
}

type pulsarStats struct {
	Backlog   int        `json:"msgBacklog"`
	Consumers []struct{} `json:"consumers"`
}

func (s *pulsarSubscription) stats(ctx context.Context) (pulsarStats, error) {
	var stats struct {
		Subscriptions map[string]pulsarStats `json:"subscriptions"`
	}
	err := request(ctx, http.MethodGet, s.topic.admin(s.topic.prefix)+"/stats?getPreciseBacklog=true", nil, &stats)
	return stats.Subscriptions[s.options.SubscriptionName], err
}

func (s *pulsarSubscription) Backlog(ctx context.Context) (harness.Backlog, error) {
	stats, err := s.stats(ctx)
	return harness.Backlog{Outstanding: stats.Backlog, Dead: s.dead.list(), Unfiltered: true}, err
}
