package defaults

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
)

func readRedis(ctx context.Context, server *servers.Server, r *Readings) error {
	client := redis.NewClient(&redis.Options{Addr: server.Addr, ReadTimeout: -1})
	defer client.Close()
	config, err := client.ConfigGet(ctx, "*").Result()
	if err != nil {
		return err
	}
	// Each class of client has a hard limit, a soft limit and the seconds allowed above that.
	limits := strings.Fields(config["client-output-buffer-limit"])
	at := slices.Index(limits, "pubsub")
	if at < 0 || at+3 >= len(limits) {
		return fmt.Errorf("client-output-buffer-limit is %q, with no limits for pubsub", limits)
	}
	r.set("redis-pubsub/buffer_bytes", limits[at+1])
	r.set("redis-pubsub/soft_buffer", limits[at+2])
	r.set("redis-pubsub/soft_period", limits[at+3]+"s")
	if config["appendfsync"] == "everysec" {
		config["appendfsync"] = "1s"
	}
	for name, value := range config {
		r.set(name, value)
	}
	claimed, err := claimCount(ctx, client)
	r.set("redis-streams/claim_count", claimed)
	return errors.Join(err, readSentinel(ctx, r), readRedisClient(server, r), r.alias(map[string]string{"IDMP-DURATION": "stream-idmp-duration", "IDMP-MAXSIZE": "stream-idmp-maxsize"}))
}

func readRedisClient(server *servers.Server, r *Readings) error {
	stock := redis.NewClient(&redis.Options{Addr: server.Addr})
	r.from = "go-redis"
	r.set("ReadTimeout", stock.Options().ReadTimeout)
	return stock.Close()
}

func readSentinel(ctx context.Context, r *Readings) error {
	cluster, err := servers.StartCluster(ctx, servers.ClusterSpec{Server: servers.Redis, Nodes: 2})
	if err != nil {
		return err
	}
	sentinel := redis.NewSentinelClient(&redis.Options{Addr: cluster.Coordinator})
	primary, err := sentinel.Master(ctx, servers.RedisPrimary).Result()
	r.set("down-after-milliseconds", primary["down-after-milliseconds"])
	return errors.Join(err, sentinel.Close(), cluster.Stop())
}

// claimCount counts what XAUTOCLAIM takes from a long pending list when it is given no COUNT.
func claimCount(ctx context.Context, client *redis.Client) (int, error) {
	name, commands := drivers.Prefix(), client.Pipeline()
	commands.XGroupCreateMkStream(ctx, name, name, "0")
	for range 1000 {
		commands.XAdd(ctx, &redis.XAddArgs{Stream: name, Values: []any{"payload", ""}})
	}
	commands.XReadGroup(ctx, &redis.XReadGroupArgs{Group: name, Consumer: "first", Streams: []string{name, ">"}, Block: -1})
	claim := commands.XAutoClaim(ctx, &redis.XAutoClaimArgs{Stream: name, Group: name, Consumer: "second", Start: "0"})
	_, err := commands.Exec(ctx)
	entries, _ := claim.Val()
	return len(entries), err
}
