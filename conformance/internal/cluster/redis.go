package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/timeline"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// go-redis would print every connection that a killed node refuses.
func init() { logging.Disable() }

func configureRedis(t *scenario.Topic, spec *servers.ClusterSpec) {
	spec.Nodes = harness.Or(t.Replicas, 1)
	if t.MinInSync != nil {
		spec.Settings += fmt.Sprintln("min-replicas-to-write", *t.MinInSync-1)
	}
	if lag, ok := t.Native["min-replicas-max-lag"]; ok {
		spec.Settings += fmt.Sprintln("min-replicas-max-lag", lag)
	}
	if on := t.Native["appendonly"]; on == true || on == "yes" {
		spec.Settings += "appendonly yes\n"
	}
	if wait, ok := t.Native["down-after-milliseconds"]; ok {
		spec.Coordinator = fmt.Sprintln("sentinel down-after-milliseconds", servers.RedisPrimary, wait)
	}
}

type redisStream struct {
	site
	client *redis.Client
}

func openRedisStream(ctx context.Context, at site) (topic, error) {
	r := &redisStream{site: at}
	r.client = r.connect(ctx)
	return r, nil
}

// connect finds the primary through the Sentinel. The client's own retries are
// off, so that `resend` alone decides.
func (r *redisStream) connect(ctx context.Context) *redis.Client {
	client := redis.NewFailoverClient(&redis.FailoverOptions{
		MasterName: servers.RedisPrimary, SentinelAddrs: []string{r.cluster.Coordinator},
		MaxRetries: -1, DialerRetries: 1, PoolSize: 100, ContextTimeoutEnabled: true,
	})
	context.AfterFunc(ctx, func() { _ = client.Close() })
	return client
}

func (r *redisStream) producer(ctx context.Context, p *scenario.Producer, answers *answers) (producer, error) {
	client := r.connect(ctx)
	replicas := len(r.cluster.Addrs()) - 1
	return &sender{ctx: ctx, answers: answers, attempt: func(ctx context.Context, m *harness.Message) error {
		// WAIT speaks of the writes of its own connection.
		conn := client.Conn()
		defer func() { _ = conn.Close() }()
		err := conn.XAdd(ctx, &redis.XAddArgs{Stream: r.name, Values: []any{"number", m.Payload()}}).Err()
		if err != nil || p.Confirm != "all" {
			return err
		}
		copied, err := conn.Wait(ctx, replicas, harness.Span(p.RequestTimeout)).Result()
		if err == nil && int(copied) < replicas {
			err = fmt.Errorf("only %d replicas have it", copied)
		}
		return err
	}}, nil
}

func (r *redisStream) log(ctx context.Context) ([]record, error) {
	entries, err := r.client.XRange(ctx, r.name, "-", "+").Result()
	records := make([]record, len(entries))
	for i, entry := range entries {
		records[i] = redisRecord(entry)
	}
	return records, err
}

func redisRecord(entry redis.XMessage) record {
	return record{harness.Number(fmt.Append(nil, entry.Values["number"])), entry.ID}
}

type redisGroup struct {
	*redisStream
	group string
}

func (r *redisStream) subscribe(ctx context.Context, g *scenario.Group) (subscription, error) {
	group := &redisGroup{r, g.Name}
	return group, timeline.Eventually(ctx, func(ctx context.Context) error {
		// The replicas have to know the group before a fault can come.
		conn := r.client.Conn()
		defer func() { _ = conn.Close() }()
		return cmp.Or(group.create(ctx, conn), conn.Wait(ctx, len(r.cluster.Addrs())-1, time.Second).Err())
	})
}

// create is repeated when a worker starts, since a server that lost its data lost the group too.
func (g *redisGroup) create(ctx context.Context, client redis.StreamCmdable) error {
	err := client.XGroupCreateMkStream(ctx, g.name, g.group, "0").Err()
	if redis.HasErrorPrefix(err, "BUSYGROUP") {
		return nil
	}
	return err
}

func (g *redisGroup) read(ctx context.Context, handle func(record)) error {
	if err := g.create(ctx, g.client); err != nil {
		return err
	}
	for {
		streams, err := g.client.XReadGroup(ctx, &redis.XReadGroupArgs{
			Group: g.group, Consumer: "reader", Streams: []string{g.name, ">"}, Block: timeline.PollEvery,
		}).Result()
		if errors.Is(err, redis.Nil) {
			continue
		}
		if err != nil {
			return err
		}
		for _, entry := range streams[0].Messages {
			handle(redisRecord(entry))
			if err := g.client.XAck(ctx, g.name, g.group, entry.ID).Err(); err != nil {
				return err
			}
		}
	}
}

func (g *redisGroup) backlog(ctx context.Context) (int, error) {
	groups, err := g.client.XInfoGroups(ctx, g.name).Result()
	for _, info := range groups {
		if info.Name == g.group {
			return int(info.Lag + info.Pending), nil
		}
	}
	return 0, err // A group that is gone holds nothing.
}
