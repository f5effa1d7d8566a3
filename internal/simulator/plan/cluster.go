package plan

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// planCluster gives the engine a cluster if a send can be delayed, lost or repeated.
func (p *Plan) planCluster() {
	s := p.Scenario
	p.planQueues()
	has := func(target scenario.Target) bool {
		return slices.ContainsFunc(s.Events, func(e scenario.Event) bool { return e.Kind.Rule().Target == target })
	}
	c := &engine.Cluster{Nodes: s.Nodes(), Traced: s.Cluster != nil || has(scenario.OnNodes)}
	c.Repeats = c.Traced || has(scenario.OnProducer)
	if s.Cluster != nil {
		c.Latency = engine.Time(s.Cluster.Latency)
	}
	needsOne := func(sender *broker.Producer) bool { return sender.ResendsWhenFull || sender.TransactionTimeout > 0 }
	if c.Repeats || has(scenario.OnBroker) || slices.ContainsFunc(p.Producers, needsOne) {
		p.Engine.Cluster = c
	}
	if c.Traced {
		p.reviewNodes(has(scenario.OnNodes))
	}
}

// planQueues plans what groups have to do with the cluster: their own queues, their isolation and their publishes.
func (p *Plan) planQueues() {
	planned := map[int]bool{}
	for _, g := range p.Groups {
		g.Set.Support(settings.Isolation)
		g.ReadCommitted = g.Set.Text(settings.Isolation) == "read_committed"
		storesItsOwn := !slices.ContainsFunc(g.Bindings, func(b engine.Binding) bool {
			return p.Topics[b.Topic].Replication != nil || p.Topics[b.Topic].Hosted
		})
		if queue := broker.For(p.brokers, g.Set.Broker.ID).Queue; queue != nil && storesItsOwn {
			g.Replication = queue(g, broker.ClusterOf(p.Scenario.Cluster))
		}
		if g.PublishTo >= 0 && !planned[g.PublishTo] {
			t := p.Topics[g.PublishTo]
			t.Handlers, planned[g.PublishTo] = t.NewProducer(p.Handlers(t.Set), nil).Sending, true
		}
	}
}

// reviewNodes says, once for each broker, where nodes and their faults are not simulated.
func (p *Plan) reviewNodes(faulted bool) {
	reviewed := map[string]bool{}
	for _, t := range p.Topics {
		s, name := t.Set, t.Set.Broker.Name
		if reviewed[name] {
			continue
		}
		reviewed[name] = true
		switch {
		case t.Hosted && faulted:
			s.Note(settings.NoEffect, "Node events change nothing on %s, which runs its own nodes. Its sends can still lose their answers (drop_confirms).", name)
		case t.Hosted && p.Scenario.Nodes() > 1:
			s.Note(settings.NoEffect, "cluster.nodes changes nothing on %s, which runs its own nodes.", name)
		case !faulted:
		case t.Model.Log == nil && t.Model.Queue == nil:
			s.Note(settings.NotModelled, "%s keeps nothing on its nodes. The run assumes that its clients are on a node that stays up, for as long as one does.", name)
		case !s.Has(settings.Confirm):
			s.Note(settings.NoEffect, "This project's data of %s has no rules of replication, so failovers and power cuts are not simulated as %s has them. Copy the built-in file again.", name, name)
		}
	}
}
