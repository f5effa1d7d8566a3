package engine

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// node is one machine of the broker. Faults may overlap, so each kind is counted.
type node struct {
	number                           int
	kills, powerCuts, pauses, splits int
	// awaySince is when it stopped being healthy, and killedAt when its process was killed.
	awaySince, killedAt Time
	// goneForGood says that a fault without an end keeps it away.
	goneForGood bool
}

func (n *node) isDead() bool    { return n.kills+n.powerCuts > 0 }
func (n *node) isRunning() bool { return !n.isDead() && n.pauses == 0 }

// isHealthy says whether the other nodes and the controller can hear from it.
func (n *node) isHealthy() bool { return n.isRunning() && n.splits == 0 }

func (n *node) state() result.NodeState {
	switch {
	case n.powerCuts > 0:
		return result.NodePoweredOff
	case n.kills > 0:
		return result.NodeKilled
	case n.pauses > 0:
		return result.NodePaused
	case n.splits > 0:
		return result.NodeIsolated
	}
	return result.NodeUp
}

func (n *node) faults(kind scenario.Fault) *int {
	switch kind {
	case scenario.KillNode:
		return &n.kills
	case scenario.PowerCut:
		return &n.powerCuts
	case scenario.PauseNode:
		return &n.pauses
	}
	return &n.splits
}

// cluster is the broker's nodes and the logs that they hold.
//
// Invariant: after any node changes, every log has reviewed its leader and its in-sync set.
type cluster struct {
	*Cluster
	run        *run
	nodes      []node
	partitions []*partition
	link       link
	ledger     ledger
	spare      fifo[*send]
	// alive counts the nodes that are not dead, and running those that are not paused either.
	alive, running int
	// faultsAhead counts the faults of the broker that have yet to begin or to end.
	faultsAhead int

	// The rest is for topics whose messages any node takes.
	sleepers []*connection
	// unread waits in the sockets of paused nodes.
	unread []*request
	outage outage
}

func newCluster(r *run) *cluster {
	plan := r.plan.Cluster
	c := &cluster{Cluster: plan, run: r, nodes: make([]node, plan.Nodes), alive: plan.Nodes, running: plan.Nodes}
	for i := range c.nodes {
		c.nodes[i].number = i + 1
	}
	c.link = link{run: r, latency: plan.Latency}
	c.link.timer.callback = &c.link
	for _, e := range r.plan.Events {
		if target := e.Kind.Rule().Target; target == scenario.OnNodes || target == scenario.OnBroker {
			c.faultsAhead++
		}
	}
	c.ledger = ledger{run: r, active: c.faultsAhead > 0}
	return c
}

// open creates the logs, once the topics and groups are tied together.
func (c *cluster) open() {
	for _, t := range c.run.topics {
		t.partition(int32(max(t.Partitions, 1) - 1))
		t.revisited = t.revisited || c.Repeats
	}
	for _, g := range c.run.groups {
		if g.Replication == nil {
			continue
		}
		g.partition = c.newPartition(g.Replication, g.sub.feeds[0].topic, g, 0)
		g.partition.review()
	}
}

// applyFault begins a node event, and returns what ends it.
func (c *cluster) applyFault(e *scenario.Event) (undo func()) {
	c.change(e, 1)
	if e.For == nil {
		c.faultsAhead--
	}
	return func() {
		c.change(e, -1)
		c.faultsAhead--
	}
}

func (c *cluster) change(e *scenario.Event, by int) {
	r := c.run
	dies := by > 0 && (e.Kind == scenario.KillNode || e.Kind == scenario.PowerCut)
	for _, number := range e.Nodes {
		n := &c.nodes[number-1]
		if n.isHealthy() {
			n.awaySince = r.now
		}
		if !n.isDead() {
			n.killedAt = r.now
		}
		*n.faults(e.Kind) += by
		n.goneForGood = n.goneForGood || e.For == nil && e.Kind != scenario.IsolateNode
		r.emit(result.NodeChange, NoCause, result.Event{Node: number, State: n.state()})
		for _, p := range c.partitions {
			if dies {
				p.nodeDied(n, e.Kind == scenario.PowerCut)
			}
		}
	}
	wasAlive := c.alive > 0
	c.alive, c.running = 0, 0
	for i := range c.nodes {
		if n := &c.nodes[i]; n.isRunning() {
			c.running++
			c.alive++
		} else if !n.isDead() {
			c.alive++
		}
	}
	if wasAlive && c.alive == 0 {
		c.dropRequests()
		for _, g := range r.groups {
			if !g.sub.feeds[0].topic.Hosted {
				g.dropConnections()
			}
		}
	}
	c.review()
}

// dropRequests closes every producer's connection.
func (c *cluster) dropRequests() {
	for _, p := range c.partitions {
		p.dropRequests()
		p.clientsLost = true
	}
	c.readSockets(func(q *request) { q.settle(ConnectionLost) })
}

func (c *cluster) readSockets(do func(*request)) {
	unread := c.unread
	c.unread = nil
	c.run.unstored -= len(unread)
	for _, q := range unread {
		do(q)
	}
}

// restart is a restart of every node at once, which elects no one.
func (c *cluster) restart() {
	c.dropRequests()
	for _, p := range c.partitions {
		if p.Volatile {
			p.truncate(0, p.loss(Restarted, p.leader), nil)
		}
	}
}

func (c *cluster) review() {
	r := c.run
	r.events += int64(len(c.partitions) / 4)
	for _, p := range c.partitions {
		p.review()
	}
	serving := c.running > 0 && r.restarts == 0
	if serving {
		c.readSockets((*request).arrive)
	}
	wake(&c.sleepers)
	reason := Flowing
	if r.restarts > 0 {
		reason = Restarting
	} else if !serving {
		reason = NoSuccessor
	}
	for _, t := range r.topics {
		if t.Replication == nil && !t.Hosted {
			c.outage.update(r, reason, t, nil)
			break
		}
	}
}

// close ends the outages that last to the end of the run.
func (c *cluster) close(end Time) {
	t := &c.run.totals
	c.outage.close(c.run, end)
	for _, p := range c.partitions {
		p.outage.close(c.run, end)
		p.countWithheld(end)
		if n := p.uncommitted.len; n > 0 {
			t.Uncommitted += n
			t.CommitStalled = t.CommitStalled || !p.isServing() || !p.protocol.canReplicate(p) || p.lacksReplicas(ConfirmAll)
		}
	}
	for _, p := range c.run.producers {
		for _, timers := range []*series{p.sender.requests, p.sender.deliveries} {
			if timers.head != nil {
				t.LongestUnanswered = max(t.LongestUnanswered, end-(timers.head.at-timers.span))
			}
		}
	}
}
