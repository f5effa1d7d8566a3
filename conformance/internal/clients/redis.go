package clients

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// redisKeys is the keys under which Celery or BullMQ keeps a queue. Both are
// told to start them with the run's name.
type redisKeys struct {
	name   string
	client *redis.Client
}

func openRedisKeys(addr, name string) *redisKeys {
	return &redisKeys{name, redis.NewClient(&redis.Options{Addr: addr})}
}

// settled has nothing to wait for, as Redis does not know who reads a list.
func (r *redisKeys) settled(context.Context, int) error { return nil }

// backlog counts BullMQ's failed jobs as dead letters. It reads in one
// transaction, so that a message that is moving is counted once.
func (r *redisKeys) backlog(ctx context.Context) (held, dead int, err error) {
	celery, bullMQ := r.name+":", r.name+":"+r.name+":"
	reads := r.client.TxPipeline()
	unsettled := []*redis.IntCmd{
		reads.LLen(ctx, celery+r.name), reads.HLen(ctx, celery+"unacked"),
		reads.LLen(ctx, bullMQ+"wait"), reads.LLen(ctx, bullMQ+"active"), reads.ZCard(ctx, bullMQ+"delayed"),
	}
	failedJobs := reads.ZCard(ctx, bullMQ+"failed")
	_, err = reads.Exec(ctx)
	for _, count := range unsettled {
		held += int(count.Val())
	}
	return held, int(failedJobs.Val()), err
}

func (r *redisKeys) remove(ctx context.Context) error {
	keys, err := r.client.Keys(ctx, r.name+":*").Result()
	if len(keys) > 0 {
		err = r.client.Del(ctx, keys...).Err()
	}
	return errors.Join(err, r.client.Close())
}
