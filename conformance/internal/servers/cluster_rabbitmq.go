package servers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/install"
)

func startRabbitMQCluster(ctx context.Context, c *Cluster, spec ClusterSpec) error {
	bin, err := install.Conda(ctx, "rabbitmq", "rabbitmq-server="+rabbitMQVersion)
	if err != nil {
		return err
	}
	ports, err := freePorts(ctx, 2*spec.Nodes+1)
	if err != nil {
		return err
	}
	// Left to itself, Erlang starts its port mapper as a daemon on every interface.
	mapperPort := ports[2*spec.Nodes]
	mapper, err := c.add(local(mapperPort))
	if err != nil {
		return err
	}
	mapper.command = []string{filepath.Join(bin, "epmd"), "-address", loopback, "-port", mapperPort}
	if err := startAll(ctx, mapper); err != nil {
		return err
	}

	settings := spec.Settings + "\n"
	for i := range spec.Nodes {
		settings += fmt.Sprintf("cluster_formation.classic_config.nodes.%d = node%[1]d@localhost\n", i+1)
	}
	for i := range spec.Nodes {
		amqp, distribution := ports[2*i], ports[2*i+1]
		n, err := c.add(local(amqp))
		if err != nil {
			return err
		}
		c.nodes = append(c.nodes, n)
		n.Addr = "amqp://guest:guest@" + n.Addr + "/"
		if err := n.configure(values{"amqp": amqp, "settings": settings}, "rabbitmq-node.conf"); err != nil {
			return err
		}
		// The nodes share a secret, for which the first folder's random name will do.
		if err := os.WriteFile(filepath.Join(n.dir, ".erlang.cookie"), []byte(filepath.Base(mapper.dir)), 0o400); err != nil {
			return err
		}
		n.command = []string{filepath.Join(bin, "rabbitmq-server")}
		n.env = []string{
			"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
			"ERL_EPMD_ADDRESS=" + loopback,
			"ERL_EPMD_PORT=" + mapperPort,
			"ERL_AFLAGS=-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
			// One scheduler that does not spin leaves the cores to the other nodes.
			"RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS=+S 1:1 +sbwt none +sbwtdcpu none +sbwtdio none",
			fmt.Sprintf("RABBITMQ_NODENAME=node%d@localhost", i+1),
			"RABBITMQ_DIST_PORT=" + distribution,
			"RABBITMQ_CONFIG_FILE=" + filepath.Join(n.dir, "rabbitmq-node.conf"),
			"RABBITMQ_ENABLED_PLUGINS_FILE=" + filepath.Join(n.dir, "no-plugins"),
			"RABBITMQ_MNESIA_BASE=" + filepath.Join(n.dir, "data"),
			"RABBITMQ_LOG_BASE=" + filepath.Join(n.dir, "log"),
		}
	}
	return startAll(ctx, c.nodes...)
}
