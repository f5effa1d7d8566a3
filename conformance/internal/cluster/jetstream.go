package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

type jetStream struct {
	site
	stream jetstream.Stream
}

func openJetStream(ctx context.Context, at site) (topic, error) {
	j := &jetStream{site: at}
	js, err := j.connect(ctx)
	if err != nil {
		return nil, err
	}
	config := jetstream.StreamConfig{
		Name: at.name, Replicas: harness.Or(at.settings().Replicas, 1), Duplicates: harness.Span(at.settings().DedupWindow),
	}
	if config.Replicas == 1 {
		config.Placement = &jetstream.Placement{Tags: []string{"node1"}}
	}
	return j, timeline.Eventually(ctx, func(ctx context.Context) (err error) {
		if j.stream, err = js.CreateOrUpdateStream(ctx, config); err != nil {
			return err
		}
		info, err := j.stream.Info(ctx)
		if err != nil || info.Cluster.Leader == "node1" {
			return err
		}
		_, err = js.Conn().RequestWithContext(ctx, "$JS.API.STREAM.LEADER.STEPDOWN."+at.name, []byte(`{"placement":{"preferred":"node1"}}`))
		return errors.Join(fmt.Errorf("the stream is led by %q", info.Cluster.Leader), err)
	})
}

func (j *jetStream) connect(ctx context.Context) (jetstream.JetStream, error) {
	conn, err := nats.Connect(strings.Join(j.steadiestFirst(), ","), nats.DontRandomize(), nats.MaxReconnects(-1), nats.ReconnectWait(timeline.PollEvery))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, conn.Close)
	return jetstream.New(conn)
}

func (j *jetStream) producer(ctx context.Context, p *scenario.Producer, answers *answers) (producer, error) {
	js, err := j.connect(ctx)
	return &sender{ctx: ctx, answers: answers, attempt: func(ctx context.Context, m *harness.Message) error {
		if p.Confirm == "none" {
			return js.Conn().Publish(j.name, m.Payload())
		}
		var options []jetstream.PublishOpt
		if harness.Or(p.Idempotent, false) {
			options = append(options, jetstream.WithMsgID(strconv.Itoa(m.Number)))
		}
		_, err := js.Publish(ctx, j.name, m.Payload(), options...)
		return err
	}}, err
}

func (j *jetStream) log(ctx context.Context) ([]record, error) {
	info, err := j.stream.Info(ctx)
	if err != nil {
		return nil, err
	}
	if info.Cluster.Leader == "" {
		return nil, errors.New("the stream has no leader")
	}
	var records []record
	for sequence := uint64(1); sequence <= info.State.LastSeq; sequence++ {
		stored, err := j.stream.GetMsg(ctx, sequence)
		if err != nil {
			return nil, err
		}
		records = append(records, record{harness.Number(stored.Data), strconv.FormatUint(sequence, 10)})
	}
	return records, nil
}

// jetStreamConsumer keeps a handle for each goroutine, as Info writes to its own.
type jetStreamConsumer struct{ reader, counter jetstream.Consumer }

func (j *jetStream) subscribe(ctx context.Context, g *scenario.Group) (subscription, error) {
	c := &jetStreamConsumer{}
	return c, timeline.Eventually(ctx, func(ctx context.Context) (err error) {
		if c.reader, err = j.stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{Durable: g.Name}); err == nil {
			c.counter, err = j.stream.Consumer(ctx, g.Name)
		}
		return err
	})
}

func (c *jetStreamConsumer) read(ctx context.Context, handle func(record)) error {
	for ctx.Err() == nil {
		batch, err := c.reader.Fetch(100, jetstream.FetchMaxWait(timeline.PollEvery))
		if err != nil {
			return err
		}
		for m := range batch.Messages() {
			metadata, err := m.Metadata()
			if err != nil {
				return err
			}
			handle(record{harness.Number(m.Data()), strconv.FormatUint(metadata.Sequence.Stream, 10)})
			if err := m.Ack(); err != nil {
				return err
			}
		}
		if err := batch.Error(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *jetStreamConsumer) backlog(ctx context.Context) (int, error) {
	info, err := c.counter.Info(ctx)
	if err != nil {
		return 0, err
	}
	if info.Cluster != nil && info.Cluster.Leader == "" {
		return 0, errors.New("the consumer has no leader")
	}
	return int(info.NumPending) + info.NumAckPending, nil
}
