package servers

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

func startNATSCluster(ctx context.Context, c *Cluster, spec ClusterSpec) error {
	// An embedded server cannot be killed, so this builds the version in go.mod.
	program, err := exec.CommandContext(ctx, "go", "tool", "-n", "nats-server").Output()
	if err != nil {
		return fmt.Errorf("building nats-server, which works only inside conformance/: %w", err)
	}
	ports, err := freePorts(ctx, 2*spec.Nodes)
	if err != nil {
		return err
	}
	var routes []string
	for _, port := range ports[spec.Nodes:] {
		routes = append(routes, "nats://"+local(port))
	}
	for i, port := range ports[:spec.Nodes] {
		n, err := c.add(local(port))
		if err != nil {
			return err
		}
		c.nodes = append(c.nodes, n)
		n.command = []string{strings.TrimSpace(string(program)), "--config", "nats-node.conf"}
		err = n.configure(values{
			"number": strconv.Itoa(i + 1), "clients": n.Addr, "peers": local(ports[spec.Nodes+i]),
			"routes": strings.Join(routes, ", "), "settings": spec.Settings,
		}, "nats-node.conf")
		if err != nil {
			return err
		}
	}
	return startAll(ctx, c.nodes...)
}
