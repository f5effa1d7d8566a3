package servers

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

// RedisPrimary is the name under which the Sentinel knows the primary.
const RedisPrimary = "primary"

// startRedisCluster starts a primary, its replicas and one Sentinel. A lone
// Sentinel needs no vote, so a failover takes the same time in every run.
func startRedisCluster(ctx context.Context, c *Cluster, spec ClusterSpec) error {
	bin, err := install.Conda(ctx, "redis", "redis-server="+redisVersion)
	if err != nil {
		return err
	}
	program := filepath.Join(bin, "redis-server")
	ports, err := freePorts(ctx, spec.Nodes+1)
	if err != nil {
		return err
	}
	users := ""
	for i := range spec.Nodes {
		users += fmt.Sprintf("user node%d on nopass ~* &* +@all\n", i+1)
	}
	for i, port := range ports[:spec.Nodes] {
		n, err := c.add(local(port))
		if err != nil {
			return err
		}
		c.nodes = append(c.nodes, n)
		settings := users + spec.Settings
		if i > 0 {
			settings += fmt.Sprintf("\nreplicaof %s %s", loopback, ports[0])
		}
		n.command = []string{program, "redis-node.conf"}
		if err := n.configure(values{"port": port, "number": strconv.Itoa(i + 1), "settings": settings}, "redis-node.conf"); err != nil {
			return err
		}
	}
	if err := startAll(ctx, c.nodes...); err != nil {
		return err
	}
	if err := c.nodes[0].await(ctx, c.redisReplicates); err != nil {
		return err
	}

	sentinel, err := c.add(local(ports[spec.Nodes]))
	if err != nil {
		return err
	}
	c.Coordinator, c.cut = sentinel.Addr, c.cutRedis
	sentinel.command, sentinel.ready = []string{program, "redis-sentinel.conf", "--sentinel"}, c.sentinelKnowsReplicas
	err = sentinel.configure(values{"port": ports[spec.Nodes], "primary": ports[0], "settings": spec.Coordinator}, "redis-sentinel.conf")
	if err != nil {
		return err
	}
	return startAll(ctx, sentinel)
}

func (c *Cluster) redisReplicates(ctx context.Context) error {
	primary := redis.NewClient(&redis.Options{Addr: c.nodes[0].Addr})
	defer func() { _ = primary.Close() }()
	info := primary.InfoMap(ctx, "replication")
	for i := range len(c.nodes) - 1 {
		if line := info.Item("Replication", "slave"+strconv.Itoa(i)); !strings.Contains(line, "state=online") {
			return errors.Join(fmt.Errorf("a replica is not online: %q", line), info.Err())
		}
	}
	return nil
}

func (c *Cluster) sentinelKnowsReplicas(ctx context.Context) error {
	if err := accepts(c.Coordinator)(ctx); err != nil {
		return err
	}
	sentinel := redis.NewSentinelClient(&redis.Options{Addr: c.Coordinator})
	defer func() { _ = sentinel.Close() }()
	replicas, err := sentinel.Replicas(ctx, RedisPrimary).Result()
	linked := 0
	for _, replica := range replicas {
		if replica["master-link-status"] == "ok" {
			linked++
		}
	}
	if err == nil && linked < len(c.nodes)-1 {
		err = fmt.Errorf("the Sentinel knows %d replicas", linked)
	}
	return err
}

// cutRedis isolates a node without a firewall. Each node and the Sentinel sign
// in under a name of their own, so a link is cut by closing it and taking that
// name's rights away. Clients use the default name, and are not affected.
func (c *Cluster) cutRedis(ctx context.Context, number int, blocked bool) error {
	var errs []error
	set := func(on *node, user string) {
		if on.killed || on.paused {
			return
		}
		client := redis.NewClient(&redis.Options{Addr: on.Addr})
		defer func() { _ = client.Close() }()
		if !blocked {
			errs = append(errs, client.ACLSetUser(ctx, user, "+@all").Err())
			return
		}
		errs = append(errs, client.ACLSetUser(ctx, user, "-@all").Err(), client.ClientKillByFilter(ctx, "USER", user).Err())
	}
	isolated := c.nodes[number-1]
	set(isolated, "sentinel")
	for i, other := range c.nodes {
		if other != isolated {
			set(isolated, "node"+strconv.Itoa(i+1))
			set(other, "node"+strconv.Itoa(number))
		}
	}
	return errors.Join(errs...)
}
