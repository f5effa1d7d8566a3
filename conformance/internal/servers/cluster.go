package servers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// ClusterSpec describes a cluster to start. Scenarios with equal specs can share one.
type ClusterSpec struct {
	Server Name
	Nodes  int
	// Settings holds further lines for each node's configuration file.
	Settings string
	// Coordinator holds further lines for Kafka's controller or Redis's Sentinel.
	Coordinator string
}

// Cluster is a group of broker processes that can be killed, paused and
// restarted one by one. Nodes are numbered from 1. It is always started by the
// suite, because a fault must never reach a broker of someone else's.
type Cluster struct {
	// Coordinator is the address of Kafka's controller or Redis's Sentinel,
	// which no fault reaches.
	Coordinator string

	product string
	nodes   []*node
	// parts lists the nodes and whatever runs beside them, in starting order.
	parts []*node
	// cut blocks or restores a node's links to the others, where that is possible.
	cut func(ctx context.Context, number int, blocked bool) error
}

// node is one process of a cluster, with the data that outlives a kill.
type node struct {
	*Server
	env     []string
	command []string
	ready   func(context.Context) error
	killed  bool
	paused  bool
}

var clusterRecipes = map[Name]func(context.Context, *Cluster, ClusterSpec) error{
	Kafka:    startKafkaCluster,
	RabbitMQ: startRabbitMQCluster,
	NATS:     startNATSCluster,
	Redis:    startRedisCluster,
}

// StartCluster installs a broker if need be, starts its nodes on loopback and
// waits until each answers. They run until Stop, or until this process ends.
func StartCluster(ctx context.Context, spec ClusterSpec) (*Cluster, error) {
	start, ok := clusterRecipes[spec.Server]
	if !ok {
		return nil, fmt.Errorf("%s cannot be run as a cluster; use Kafka, RabbitMQ, JetStream or Redis", spec.Server)
	}
	c := &Cluster{product: Describe(spec.Server).Product}
	if err := start(ctx, c, spec); err != nil {
		return nil, errors.Join(fmt.Errorf("starting a cluster of %s: %w", c.product, err), c.Stop())
	}
	return c, nil
}

// Describe returns a server's product and pinned version, without starting it.
func Describe(name Name) *Server {
	r := recipes[slices.IndexFunc(recipes, func(r recipe) bool { return r.name == name })]
	return &Server{Name: name, Product: r.product, Version: r.version, Emulator: r.emulator}
}

// add makes a folder for one more process.
func (c *Cluster) add(addr string) (*node, error) {
	dir, err := os.MkdirTemp("", "brokerlab-cluster-")
	if err != nil {
		return nil, err
	}
	n := &node{Server: &Server{Addr: addr, dir: dir}, ready: accepts(addr)}
	c.parts = append(c.parts, n)
	return n, nil
}

// startAll starts the nodes together, as each may wait for a majority.
func startAll(ctx context.Context, nodes ...*node) error {
	starts, ctx := errgroup.WithContext(ctx)
	for _, n := range nodes {
		starts.Go(func() error {
			if err := n.launch(n.env, n.command[0], n.command[1:]...); err != nil {
				return err
			}
			n.killed = false
			if err := n.await(ctx, n.ready); err != nil {
				return err
			}
			return n.checkListeners(ctx)
		})
	}
	return starts.Wait()
}

// Addrs returns what a client dials for each node, in the nodes' order.
func (c *Cluster) Addrs() []string {
	addrs := make([]string, len(c.nodes))
	for i, n := range c.nodes {
		addrs[i] = n.Addr
	}
	return addrs
}

// Kill ends a node with SIGKILL. What it wrote to the page cache survives.
func (c *Cluster) Kill(number int) {
	n := c.nodes[number-1]
	for _, p := range n.processes {
		p.stop()
	}
	n.processes, n.killed, n.paused = nil, true, false
}

// Restart starts those of the nodes that were killed, and waits until they answer.
func (c *Cluster) Restart(ctx context.Context, numbers ...int) error {
	var killed []*node
	for _, number := range numbers {
		if n := c.nodes[number-1]; n.killed {
			killed = append(killed, n)
		}
	}
	return startAll(ctx, killed...)
}

// Pause freezes a node with SIGSTOP, or lets it go on. Its sockets stay open
// and take data meanwhile.
func (c *Cluster) Pause(number int, paused bool) error {
	n := c.nodes[number-1]
	if n.killed || n.paused == paused {
		return nil
	}
	n.paused = paused
	return n.processes[0].pause(paused)
}

// Isolate cuts a node off from the other nodes and the coordinator, or joins it
// to them again. Clients still reach it.
func (c *Cluster) Isolate(ctx context.Context, number int, isolated bool) error {
	if c.cut == nil {
		return fmt.Errorf("a node of %s cannot be isolated on loopback; use pause_node or kill_node", c.product)
	}
	return c.cut(ctx, number, isolated)
}

// Heal brings back every node that is paused or killed.
func (c *Cluster) Heal(ctx context.Context) error {
	var all []int
	for i := range c.nodes {
		all = append(all, i+1)
		if err := c.Pause(i+1, false); err != nil {
			return err
		}
	}
	return c.Restart(ctx, all...)
}

// Stop ends every process and removes its data.
func (c *Cluster) Stop() error {
	var errs []error
	for _, n := range slices.Backward(c.parts) {
		errs = append(errs, n.Stop())
	}
	return errors.Join(errs...)
}

// pause stops or continues the program and all that it forked. The watchdog
// stays awake, so that it can still end them.
func (p *process) pause(paused bool) error {
	if !paused {
		return syscall.Kill(-p.group, syscall.SIGCONT)
	}
	return errors.Join(syscall.Kill(-p.group, syscall.SIGSTOP), syscall.Kill(p.group, syscall.SIGCONT))
}
