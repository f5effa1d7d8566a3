package drivers

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// redisLists is a list for each group. Redis has no fan-out, so the publisher pushes to all of them.
type redisLists struct {
	*redisStream // for its client and the server's persistence
	lists        []*redisList
}

func openRedisLists(ctx context.Context, t *topic) (harness.Broker, error) {
	stream, err := openRedisStream(ctx, t)
	return &redisLists{redisStream: stream.(*redisStream)}, err
}

func (t *redisLists) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	pushes := t.client.TxPipeline()
	for _, l := range t.lists {
		l.pushed.add(m.Number)
		pushes.RPush(ctx, l.key, m.Payload())
		if most := int64(harness.Limit(l.group.MaxLength)); most > 0 {
			pushes.LTrim(ctx, l.key, -most, -1)
		}
	}
	_, err := pushes.Exec(ctx)
	return harness.Accepted, err
}

func (t *redisLists) Subscribe(_ context.Context, g *harness.Group) (harness.Subscription, error) {
	l := &redisList{lists: t, group: g, key: t.name(g.Group)}
	t.lists = append(t.lists, l)
	t.onClose(func(ctx context.Context) error { return t.client.Del(ctx, l.key).Err() })
	return l, nil
}

type redisList struct {
	lists  *redisLists
	group  *harness.Group
	key    string
	pushed ledger
}

func (l *redisList) Connect(ctx context.Context, w *harness.Worker) error {
	client := connectRedis(ctx, l.lists.topic, w)
	go w.Pull(int(harness.Or(l.group.Prefetch, 1)), func(room int) (deliveries []harness.Delivery, err error) {
		_, payloads, err := client.BLMPop(ctx, requestLimit, "left", int64(room), l.key).Result()
		if errors.Is(err, redis.Nil) {
			return nil, nil
		}
		for _, payload := range payloads {
			deliveries = append(deliveries, unanswerable(w, harness.Number([]byte(payload))))
		}
		return deliveries, err
	})
	return client.Ping(ctx).Err()
}

func (l *redisList) Backlog(ctx context.Context) (harness.Backlog, error) {
	length, err := l.lists.client.LLen(ctx, l.key).Result()
	return harness.Backlog{Routed: l.pushed.list(), Outstanding: int(length)}, err
}
