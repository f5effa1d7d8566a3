package drivers

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"

	"github.com/apache/pulsar-client-go/pulsar"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/twmb/franz-go/pkg/kadm"
)

// This file has each log's own way of moving a group's position.

// positions remembers where a broker stored each message.
type positions[P any] struct {
	mu     sync.Mutex
	stored []position[P]
}

type position[P any] struct {
	message int
	at      P
}

func (p *positions[P]) add(message int, at P) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stored = append(p.stored, position[P]{message, at})
}

// before lists the positions of the messages with a number below first, in the order of storing.
func (p *positions[P]) before(first int) (all []P) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.stored {
		if s.message < first {
			all = append(all, s.at)
		}
	}
	return all
}

// lastBefore returns the position of the last message with a number below first, or else the fallback.
func (p *positions[P]) lastBefore(first int, fallback P) P {
	if all := p.before(first); len(all) > 0 {
		return all[len(all)-1]
	}
	return fallback
}

// offsetsFrom returns, for each partition, the offset of the first record that a rewind reads.
func (t *kafkaTopic) offsetsFrom(ctx context.Context, first int) (kadm.Offsets, error) {
	starts, err := t.admin.ListStartOffsets(ctx, t.prefix)
	offsets := starts.Offsets()
	for _, r := range t.stored.before(first) {
		offsets[t.prefix][r.Partition] = kadm.Offset{Topic: t.prefix, Partition: r.Partition, At: r.Offset + 1, LeaderEpoch: -1}
	}
	return offsets, cmp.Or(err, starts.Error())
}

func (c *consumerGroup) Rewind(ctx context.Context, first int) error {
	offsets, err := c.topic.offsetsFrom(ctx, first)
	if err != nil {
		return err
	}
	return c.topic.admin.CommitAllOffsets(ctx, c.name, offsets)
}

func (s *shareGroup) Rewind(ctx context.Context, first int) error {
	offsets, err := s.topic.offsetsFrom(ctx, first)
	if err != nil {
		return err
	}
	reply, err := s.topic.admin.AlterShareGroupOffsets(ctx, s.name, offsets)
	return cmp.Or(err, reply.Error())
}

// Rewind creates the consumer again, as a consumer's start cannot be changed.
func (c *jetConsumer) Rewind(ctx context.Context, first int) (err error) {
	config := c.consumer.CachedInfo().Config
	config.DeliverPolicy, config.OptStartSeq = jetstream.DeliverByStartSequencePolicy, c.topic.stored.lastBefore(first, 0)+1
	if err = c.topic.stream.DeleteConsumer(ctx, c.name); err == nil {
		c.consumer, err = c.topic.stream.CreateConsumer(ctx, config)
	}
	return err
}

func (r *redisGroup) Rewind(ctx context.Context, first int) error {
	return r.stream.client.XGroupSetID(ctx, r.stream.prefix, r.name, r.stream.stored.lastBefore(first, "0")).Err()
}

func (s *pulsarSubscription) Rewind(ctx context.Context, first int) error {
	last := s.topic.stored.lastBefore(first, pulsar.EarliestMessageID())
	body := fmt.Appendf(nil, `{"ledgerId": %d, "entryId": %d, "excluded": %t}`, last.LedgerID(), last.EntryID(), first > 1)
	return request(ctx, http.MethodPost, s.topic.admin(s.topic.prefix)+"/subscription/"+s.options.SubscriptionName+"/resetcursor", body, nil)
}

// Rewind makes the next reader attach at the offset of a message that the group has read.
func (r *streamReaders) Rewind(_ context.Context, first int) error {
	for offset, number := range r.read.Range {
		if number == first {
			r.rewound.Store(new(offset.(int64)))
			return nil
		}
	}
	return fmt.Errorf("message %d has not been read, so its offset is unknown; rewind to an earlier one", first)
}
