package drivers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// errStreamFull is the API's code for a message that a stream would not store.
const errStreamFull jetstream.ErrorCode = 10077

type jetStream struct {
	*natsTopic
	js     jetstream.JetStream
	stream jetstream.Stream
	stored positions[uint64]
}

func openJetStream(ctx context.Context, t *topic) (harness.Broker, error) {
	core, err := dialNATS(t)
	if err != nil {
		return nil, err
	}
	js, err := jetstream.New(core.conn, jetstream.WithDefaultTimeout(requestLimit))
	if err != nil {
		return nil, err
	}
	config := jetstream.StreamConfig{
		Name: t.prefix, Subjects: []string{t.prefix + ".>"}, MaxMsgs: int64(harness.Limit(t.MaxLength)),
		MaxAge: harness.Span(t.Retention), Duplicates: harness.Span(t.DedupWindow),
	}
	if t.Overflow == "reject-publish" {
		config.Discard = jetstream.DiscardNew
	}
	if t.Native["Storage"] == "memory" {
		config.Storage = jetstream.MemoryStorage
	}
	if policy, ok := t.Native["Retention"]; ok {
		if err = config.Retention.UnmarshalJSON(fmt.Appendf(nil, "%q", policy)); err != nil {
			return nil, err
		}
	}
	stream, err := js.CreateStream(ctx, config)
	if err != nil {
		return nil, err
	}
	t.onClose(func(ctx context.Context) error { return unlessGone(js.DeleteStream(ctx, t.prefix)) })
	return &jetStream{natsTopic: core, js: js, stream: stream}, nil
}

// Reconnect drops the witnesses if the stream is gone, because the server
// reports a publish to a missing stream only when nobody else is subscribed.
func (t *jetStream) Reconnect(ctx context.Context) error {
	if err := t.natsTopic.Reconnect(ctx); err != nil {
		return err
	}
	_, err := t.stream.Info(ctx)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	for _, witness := range t.witnesses {
		if err = witness.Unsubscribe(); err != nil {
			return err
		}
	}
	return nil
}

// unlessGone drops the error for a stream that a restart has removed.
func unlessGone(err error) error {
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return err
}

func (t *jetStream) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	ack, err := t.js.Publish(ctx, t.subject(m), m.Payload(), jetstream.WithMsgID(m.DedupID))
	var refusal *jetstream.APIError
	switch {
	case errors.Is(err, nats.ErrMaxPayload), errors.Is(err, jetstream.ErrNoStreamResponse), errors.As(err, &refusal) && refusal.ErrorCode == errStreamFull:
		return harness.Refused, nil
	case err == nil && ack.Duplicate:
		return harness.Deduplicated, nil
	case err == nil:
		t.stored.add(m.Number, ack.Sequence)
	}
	return harness.Accepted, err
}

func (t *jetStream) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	if g.DeadLetterTopic() != "" && g.MaxDeliveries != nil {
		return nil, errors.New("the driver publishes to a dead-letter topic only what the handler rejects; leave max_deliveries out")
	}
	subjects, err := t.subjects(g)
	if err != nil {
		return nil, err
	}
	config := jetstream.ConsumerConfig{
		Durable: t.name(g.Group), FilterSubjects: subjects, AckWait: harness.Span(g.AckTimeout),
		MaxDeliver: harness.Limit(g.MaxDeliveries), MaxAckPending: harness.Limit(g.MaxInFlight),
	}
	if g.StartFrom == "latest" {
		config.DeliverPolicy = jetstream.DeliverNewPolicy
	}
	if g.Auto() {
		config.AckPolicy = jetstream.AckNonePolicy
	}
	steps, _ := g.Native["BackOff"].([]any)
	for _, step := range steps {
		span, err := scenario.ParseDuration(fmt.Sprint(step))
		if err != nil {
			return nil, err
		}
		config.BackOff = append(config.BackOff, time.Duration(span))
	}
	c := &jetConsumer{topic: t, group: g, name: config.Durable}
	if c.routed, err = t.witness(subjects); err != nil {
		return nil, err
	}
	if _, err = t.conn.Subscribe("$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES."+t.prefix+"."+c.name, c.advise); err != nil {
		return nil, err
	}
	c.consumer, err = t.stream.CreateConsumer(ctx, config)
	return c, err
}

type jetConsumer struct {
	topic    *jetStream
	group    *harness.Group
	name     string
	consumer jetstream.Consumer
	routed   *ledger
	// exhausted and acked hold stream sequences.
	exhausted, acked ledger
}

// advise records an advisory, which is the server's only sign that a message has reached MaxDeliver.
func (c *jetConsumer) advise(m *nats.Msg) {
	var advisory struct {
		Sequence int `json:"stream_seq"`
	}
	if json.Unmarshal(m.Data, &advisory) == nil {
		c.exhausted.add(advisory.Sequence)
	}
}

func (c *jetConsumer) Connect(ctx context.Context, w *harness.Worker) error {
	conn, err := c.topic.connect(ctx, w)
	if err != nil {
		return err
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(requestLimit))
	if err != nil {
		return err
	}
	consumer, err := js.Consumer(ctx, c.topic.prefix, c.name)
	if err != nil {
		return unlessGone(err)
	}
	go w.Pull(int(harness.Or(w.Group.Prefetch, jetstream.DefaultMaxMessages)), func(room int) ([]harness.Delivery, error) {
		// Fetch would sit on a part of a batch until it fills, so take what is
		// there, and wait only when that is nothing.
		batch, err := consumer.FetchNoWait(room)
		deliveries, err := c.collect(ctx, w, batch, err)
		if err == nil && len(deliveries) == 0 {
			batch, err = consumer.Fetch(1, jetstream.FetchMaxWait(requestLimit))
			return c.collect(ctx, w, batch, err)
		}
		return deliveries, err
	})
	return nil
}

func (c *jetConsumer) collect(ctx context.Context, w *harness.Worker, batch jetstream.MessageBatch, err error) ([]harness.Delivery, error) {
	if err != nil {
		return nil, err
	}
	var deliveries []harness.Delivery
	for m := range batch.Messages() {
		about, err := m.Metadata()
		if err != nil {
			return nil, err
		}
		d := unanswerable(w, harness.Number(m.Data()))
		if !c.group.Auto() {
			d.Attempt = int(about.NumDelivered)
			d.Retry = func(delay time.Duration) error {
				nak := []byte("-NAK")
				if delay > 0 {
					nak = fmt.Appendf(nak, ` {"delay": %d}`, delay)
				}
				// The client's own nak does not wait, so the next fetch could pass it.
				return second(c.topic.conn.RequestWithContext(ctx, m.Reply(), nak))
			}
			d.Ack = func() error {
				c.acked.add(int(about.Sequence.Stream))
				return m.DoubleAck(ctx)
			}
			d.Reject = func() error {
				c.group.GiveUp(d.Message)
				return m.Term()
			}
			if harness.Or(c.group.Extend, false) {
				d.Extend = m.InProgress
			}
		}
		deliveries = append(deliveries, d)
	}
	return deliveries, batch.Error()
}

func (c *jetConsumer) Backlog(ctx context.Context) (harness.Backlog, error) {
	info, err := c.consumer.Info(ctx)
	if err != nil {
		return harness.Backlog{Routed: c.routed.list()}, unlessGone(err)
	}
	backlog := harness.Backlog{Outstanding: int(info.NumPending) + info.NumAckPending, Routed: c.routed.list()}
	acked := c.acked.list()
	for _, sequence := range slices.Compact(slices.Sorted(slices.Values(c.exhausted.list()))) {
		m, err := c.topic.stream.GetMsg(ctx, uint64(sequence))
		switch {
		case errors.Is(err, jetstream.ErrMsgNotFound), slices.Contains(acked, sequence):
		case err != nil:
			return backlog, err
		case c.group.DeadLetters():
			// An application's dead letters are what it fetches on an advisory.
			c.group.Decides(harness.DeadLetters)
			backlog.Dead = append(backlog.Dead, harness.Number(m.Data))
		default:
			backlog.Parked++
		}
	}
	return backlog, nil
}
