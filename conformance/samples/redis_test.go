package samples

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

func redisClient(t *testing.T, s *servers.Server) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: s.Addr, ReadTimeout: patience})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func watchRedisChannel(t *testing.T, s *servers.Server, prefix string) *watcher {
	client, channel := redisClient(t, s), prefix+"orders"
	return &watcher{
		env: []string{"REDIS_ADDR=" + s.Addr},
		// With the subscriber gone, a publish reaches nobody.
		breaks: func(ctx context.Context) error {
			subscribers, err := client.PubSubNumSub(ctx, channel).Result()
			if subscribers[channel] > 0 {
				return errors.New("the consumer is still subscribed")
			}
			return err
		},
	}
}

func watchRedisStream(t *testing.T, s *servers.Server, prefix string) *watcher {
	client := redisClient(t, s)
	stream, deadStream := prefix+"orders", prefix+"billing-dead"
	tidy(t, func(ctx context.Context) error { return client.Del(ctx, stream, deadStream).Err() })
	return &watcher{
		env: []string{"REDIS_ADDR=" + s.Addr},
		dead: func(ctx context.Context) (bodies []string, err error) {
			entries, err := client.XRange(ctx, deadStream, "-", "+").Result()
			for _, entry := range entries {
				bodies = append(bodies, fmt.Sprint(entry.Values["body"]))
			}
			return bodies, err
		},
		unsettled: func(ctx context.Context) (int, error) {
			groups, err := client.XInfoGroups(ctx, stream).Result()
			if len(groups) != 1 {
				return 0, errors.Join(fmt.Errorf("the stream has %d groups", len(groups)), err)
			}
			return int(groups[0].Pending + groups[0].Lag), err
		},
		breaks: func(ctx context.Context) error { return client.Set(ctx, stream, "not a stream", 0).Err() },
	}
}

func watchRedisList(t *testing.T, s *servers.Server, prefix string) *watcher {
	client := redisClient(t, s)
	orders, dead, inHand := prefix+"orders", prefix+"billing-dead", prefix+"billing-1"
	tidy(t, func(ctx context.Context) error { return client.Del(ctx, orders, dead, inHand).Err() })
	return &watcher{
		env:  []string{"REDIS_ADDR=" + s.Addr},
		dead: func(ctx context.Context) ([]string, error) { return client.LRange(ctx, dead, 0, -1).Result() },
		unsettled: func(ctx context.Context) (int, error) {
			waiting, held := client.LLen(ctx, orders), client.LLen(ctx, inHand)
			return int(waiting.Val() + held.Val()), errors.Join(waiting.Err(), held.Err())
		},
		breaks: func(ctx context.Context) error { return client.Set(ctx, orders, "not a list", 0).Err() },
	}
}
