package drivers

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

// redisChannels is the channels under the prefix.
type redisChannels struct {
	*topic
	client *redis.Client
	groups []*redisPatterns
}

func openRedisChannel(_ context.Context, t *topic) (harness.Broker, error) {
	return &redisChannels{topic: t, client: dialRedis(t)}, nil
}

// Reconnect subscribes the witnesses again.
func (t *redisChannels) Reconnect(ctx context.Context) (err error) {
	for _, r := range t.groups {
		err = errors.Join(err, r.listen(ctx, t.client, r.routed.add))
	}
	return err
}

func (t *redisChannels) Publish(ctx context.Context, m *harness.Message) (harness.Receipt, error) {
	return harness.Accepted, t.client.Publish(ctx, t.prefix+":"+m.Subject, m.Payload()).Err()
}

func (t *redisChannels) Subscribe(ctx context.Context, g *harness.Group) (harness.Subscription, error) {
	r := &redisPatterns{topic: t.topic}
	for _, b := range g.Bindings {
		glob, ok := b.Native["filter"].(string)
		if b.Filter != nil {
			return nil, errors.New("a glob cannot say what a subject pattern does; give the glob as native.filter")
		} else if !ok {
			glob = "*"
		}
		r.globs = append(r.globs, t.prefix+":"+glob)
	}
	t.groups = append(t.groups, r)
	// One more subscriber learns what was routed while no worker listened.
	return r, r.listen(ctx, t.client, r.routed.add)
}

type redisPatterns struct {
	topic  *topic
	globs  []string
	routed ledger
}

// listen returns once the server has confirmed every pattern.
func (r *redisPatterns) listen(ctx context.Context, client *redis.Client, take func(message int)) error {
	subscriber := client.PSubscribe(ctx, r.globs...)
	context.AfterFunc(ctx, func() { _ = subscriber.Close() })
	for range r.globs {
		if _, err := subscriber.Receive(ctx); err != nil {
			return err
		}
	}
	go func() {
		for {
			m, err := subscriber.ReceiveMessage(ctx)
			if err != nil {
				return
			}
			take(harness.Number([]byte(m.Payload)))
		}
	}()
	return nil
}

func (r *redisPatterns) Connect(ctx context.Context, w *harness.Worker) error {
	return r.listen(ctx, connectRedis(ctx, r.topic, w), func(message int) {
		d := unanswerable(w, message)
		d.Private = true
		w.Offer(d)
	})
}

func (r *redisPatterns) Backlog(context.Context) (harness.Backlog, error) {
	return harness.Backlog{Routed: r.routed.list()}, nil
}
