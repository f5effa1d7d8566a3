package plan

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// planOperations prepares the groups that are deployed and the topics that gain partitions.
func (p *Plan) planOperations() {
	events := p.Scenario.Events
	var order []int
	for i, e := range events {
		if e.Kind == scenario.Deploy || e.Kind == scenario.AddPartitions {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(events[a].At, events[b].At) })
	for _, i := range order {
		if e := &events[i]; e.Kind == scenario.Deploy {
			planDeploy(p.Groups[slices.IndexFunc(p.Groups, func(g *broker.Group) bool { return g.Name == e.Group })], e)
		} else {
			p.planPartitions(e, "events."+strconv.Itoa(i+1)+".to")
		}
	}
}

func planDeploy(g *broker.Group, e *scenario.Event) {
	if g.Function != nil {
		g.Set.Note(settings.NoEffect, "The deploy changes nothing with runner: lambda, because Lambda lets running invocations finish.")
		return
	}
	g.Lifecycle.Managed = true
	if surge := e.Rollout.MaxSurge; g.Lifecycle.Static && surge != nil && surge.N > 0 {
		g.Set.Note(settings.NoEffect, "max_surge changes nothing with static membership: a worker must stop before another can take its id.")
	}
}

func (p *Plan) planPartitions(e *scenario.Event, path string) {
	t := p.topic(e.Topic)
	switch has := max(t.Partitions, t.MostPartitions); {
	case t.Partitions == 0:
		t.Set.Note(settings.NoEffect, "add_partitions changes nothing on %s, which has no partitions.", t.Set.Broker.Name)
	case e.To < has:
		p.Problems.Add(p.Scenario.Pos(path), e.Topic+" has "+strconv.Itoa(has)+" partitions by then, and a topic cannot lose any",
			"write the new total, which is more than "+strconv.Itoa(has))
	case e.To == has:
		t.Set.Note(settings.NoEffect, "add_partitions changes nothing: %s has %d partitions by then, and to is the new total.", e.Topic, has)
	default:
		t.MostPartitions = e.To
	}
}
