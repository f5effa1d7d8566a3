package plan

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func (p *Plan) planProducers() {
	ranks := false
	for _, g := range p.Groups {
		queue, competing := g.Sharing.(engine.Competing)
		ranks = ranks || competing && queue.Level != nil
	}
	for i := range p.Scenario.Producers {
		spec := &p.Scenario.Producers[i]
		t := p.topic(spec.Topic)
		s := p.Producer(i, t.Set.Broker)
		plan := engine.ProducerPlan{Producer: spec, Topic: p.topicIndex[spec.Topic], TTL: s.Duration("message_ttl")}
		if s.Given("delay") {
			plan.Delay = s.Duration("delay")
		}
		if s.Given("priority") && ranks {
			plan.Priority = s.Count("priority")
		} else if s.Given("priority") {
			s.Ignore("priority", "no "+s.Term("group")+" sets "+s.Name("priorities"))
		}
		if len(spec.DedupID) > 0 && !t.Set.Has("dedup_window") {
			s.Note(settings.Lacking, "dedup_id changes nothing: the model of %s drops no repeated publish.", s.Broker.Name)
		}
		p.Engine.Producers = append(p.Engine.Producers, plan)
	}
}

// reviewEvents remarks on those that cannot happen on their broker.
func (p *Plan) reviewEvents() {
	groups := map[string]*broker.Group{}
	for _, g := range p.Groups {
		groups[g.Name] = g
	}
	for _, e := range p.Scenario.Events {
		switch g := groups[e.Group]; {
		case e.Kind == scenario.Restart:
			for _, t := range p.Topics {
				if t.Hosted {
					t.Set.Note(settings.Lacking, "The restart changes nothing on %s, which its users cannot restart.", t.Set.Broker.Name)
				}
			}
		case e.Kind == scenario.Rewind && !keepsAcked(g.Topic.Log):
			g.Set.Note(settings.Lacking, "The rewind brings nothing back: %s, as set up here, keeps no message once it is acknowledged.", g.Set.Broker.Name)
		case e.Kind == scenario.Redrive && !g.Failure.DeadLetter:
			g.Set.Note(settings.Lacking, "The redrive changes nothing: the %s has no dead letters.", g.Set.Term("group"))
		}
	}
}

func keepsAcked(log *engine.Log) bool {
	return log != nil && (log.Keep == engine.KeepAll || log.Afterwards > 0)
}
