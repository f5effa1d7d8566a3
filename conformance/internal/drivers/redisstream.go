package drivers

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

func redisOptions(t *topic) *redis.Options {
	return &redis.Options{Addr: t.server.Addr, MaxRetries: -1, DialTimeout: requestLimit, ReadTimeout: requestLimit}
}

func dialRedis(t *topic) *redis.Client {
	client := redis.NewClient(redisOptions(t))
	t.onClose(func(context.Context) error { return client.Close() })
	return client
}

// connectRedis opens a worker's own client.
func connectRedis(ctx context.Context, t *topic, w *harness.Worker) *redis.Client {
	options := redisOptions(t)
	options.Dialer = func(_ context.Context, network, address string) (net.Conn, error) { return w.Dial(network, address) }
	client := redis.NewClient(options)
	context.AfterFunc(ctx, func() { _ = client.Close() })
	return client
}

type redisStream struct {
	*topic
	client *redis.Client
	added  ledger
	stored positions[string]
}

func openRedisStream(ctx context.Context, t *topic) (harness.Broker, error) {
	r := &redisStream{topic: t, client: dialRedis(t)}
	t.onClose(func(ctx context.Context) error { return r.client.Del(ctx, t.prefix).Err() })
	// The setting is the whole server's. It shows only in a restart, for which a test has the server to itself.
	if on := t.Native["appendonly"]; Restarts(t.scenario) && (on == "yes" || on == true) {
		t.onClose(func(ctx context.Context) error { return r.appendOnly(ctx, "no") })
		return r, r.appendOnly(ctx, "yes")
	}
	return r, nil
}

// appendOnly changes that setting for good, and waits until the file has been written.
func (t *redisStream) appendOnly(ctx context.Context, value string) error {
	if err := errors.Join(t.client.ConfigSet(ctx, "appendonly", value).Err(), t.client.ConfigRewrite(ctx).Err()); err != nil {
		return err
	}
	return harness.Await(ctx, pollEvery, func() (bool, error) {
		info, err := t.client.InfoMap(ctx, "persistence").Result()
		return info["Persistence"]["aof_rewrite_in_progress"] == "0" && info["Persistence"]["aof_rewrite_scheduled"] == "0", err
	})
}

// Reconnect waits until the server has loaded its data.
func (t *redisStream) Reconnect(ctx context.Context) error {
	return harness.Await(ctx, pollEvery, func() (bool, error) { return t.client.Exists(ctx, t.prefix).Err() == nil, nil })
}

func (t *redisStream) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	entry := &redis.XAddArgs{Stream: t.prefix, MaxLen: int64(harness.Limit(t.MaxLength)), Values: []any{"payload", m.Payload()}}
	if age := harness.Span(t.Retention); age > 0 {
		entry.MinID = strconv.FormatInt(time.Now().Add(-age).UnixMilli(), 10)
	}
	t.added.add(m.Number)
	id, err := t.client.XAdd(ctx, entry).Result()
	t.stored.add(m.Number, id)
	return harness.Accepted, err
}

func (t *redisStream) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	if harness.Span(t.Retention) > 0 {
		// Redis has no retention by age. The publisher works out the oldest id to keep.
		g.Decides(harness.Retention)
	}
	start := "$"
	if g.StartFrom == "earliest" {
		start = "0"
	}
	r := &redisGroup{t, g, t.name(g.Group), len(t.added.list())}
	return r, t.client.XGroupCreateMkStream(ctx, t.prefix, r.name, start).Err()
}

type redisGroup struct {
	stream *redisStream
	group  *harness.Group
	name   string
	// earlier counts the entries that were added before the group.
	earlier int
}

func (r *redisGroup) Connect(ctx context.Context, w *harness.Worker) error {
	reader := &redisReader{r, connectRedis(ctx, r.stream.topic, w), w}
	go w.Pull(int(harness.Or(r.group.Prefetch, scenario.Unlimited)), func(room int) ([]harness.Delivery, error) {
		if deliveries, err := reader.claim(ctx, room); err != nil || len(deliveries) > 0 {
			return deliveries, err
		}
		return reader.read(ctx, room)
	})
	return reader.client.Ping(ctx).Err()
}

type redisReader struct {
	*redisGroup
	client *redis.Client
	worker *harness.Worker
}

// claim takes over entries that have been pending for the scenario's timeout.
func (r *redisReader) claim(ctx context.Context, room int) ([]harness.Delivery, error) {
	idle := harness.Span(r.group.AckTimeout)
	if idle == 0 {
		return nil, nil
	}
	entries, _, err := r.client.XAutoClaim(ctx, &redis.XAutoClaimArgs{
		Stream: r.stream.prefix, Group: r.name, Consumer: r.worker.Name(), MinIdle: idle, Start: "0", Count: int64(room),
	}).Result()
	if err != nil {
		return nil, err
	}
	var deliveries []harness.Delivery
	for _, entry := range entries {
		pending, err := r.client.XPendingExt(ctx, &redis.XPendingExtArgs{
			Stream: r.stream.prefix, Group: r.name, Start: entry.ID, End: entry.ID, Count: 1,
		}).Result()
		if err != nil {
			return nil, err
		}
		// Its last owner may have acknowledged it since.
		attempt := 0
		if len(pending) > 0 {
			attempt = int(pending[0].RetryCount)
		}
		d := r.delivery(ctx, entry, attempt)
		if !r.group.Exhausted(attempt - 1) {
			deliveries = append(deliveries, d)
		} else if err = d.Reject(); err != nil {
			return nil, err
		}
	}
	return deliveries, nil
}

func (r *redisReader) read(ctx context.Context, room int) ([]harness.Delivery, error) {
	streams, err := r.client.XReadGroup(ctx, &redis.XReadGroupArgs{
		Group: r.name, Consumer: r.worker.Name(), Streams: []string{r.stream.prefix, ">"},
		Count: int64(room), Block: pollEvery, NoAck: r.group.Auto(),
	}).Result()
	if errors.Is(err, redis.Nil) {
		return nil, nil
	}
	if redis.HasErrorPrefix(err, "NOGROUP") {
		// A restart has removed the group. Like most applications, this one creates it only at its start.
		harness.Pause(ctx, pollEvery)
		return nil, nil
	}
	var deliveries []harness.Delivery
	for _, stream := range streams {
		for _, entry := range stream.Messages {
			deliveries = append(deliveries, r.delivery(ctx, entry, 1))
		}
	}
	return deliveries, err
}

func (r *redisReader) delivery(ctx context.Context, entry redis.XMessage, attempt int) harness.Delivery {
	d := unanswerable(r.worker, harness.Number(fmt.Append(nil, entry.Values["payload"])))
	if r.group.Auto() {
		return d
	}
	d.Attempt = attempt
	d.Ack = func() error { return r.client.XAck(ctx, r.stream.prefix, r.name, entry.ID).Err() }
	d.Reject = func() error { r.group.GiveUp(d.Message); return d.Ack() }
	d.Retry = func(time.Duration) error {
		if r.group.Exhausted(attempt) {
			return d.Reject()
		}
		return nil
	}
	if harness.Or(r.group.Extend, false) {
		d.Extend = func() error {
			return r.client.XClaimJustID(ctx, &redis.XClaimArgs{
				Stream: r.stream.prefix, Group: r.name, Consumer: r.worker.Name(), Messages: []string{entry.ID},
			}).Err()
		}
	}
	return d
}

func (r *redisGroup) Backlog(ctx context.Context) (harness.Backlog, error) {
	backlog := harness.Backlog{Routed: r.stream.added.list()[r.earlier:]}
	groups, err := r.stream.client.XInfoGroups(ctx, r.stream.prefix).Result()
	if redis.HasErrorPrefix(err, "no such key") {
		return backlog, nil
	}
	for _, info := range groups {
		if info.Name != r.name {
			continue
		}
		// The group's own lag is unset once the stream has been trimmed.
		unread, err := r.stream.client.XRange(ctx, r.stream.prefix, "("+info.LastDeliveredID, "+").Result()
		if err != nil {
			return backlog, err
		}
		backlog.Outstanding = len(unread)
		if harness.Span(r.group.AckTimeout) > 0 {
			backlog.Outstanding += int(info.Pending)
		} else {
			backlog.Parked = int(info.Pending)
		}
	}
	return backlog, err
}
