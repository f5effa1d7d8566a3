package plan

import (
	"cmp"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func (p *Plan) planProducers() {
	hasPriorities, defaultPriority := false, 0
	for _, g := range p.Groups {
		queue, competing := g.Sharing.(engine.Competing)
		hasPriorities = hasPriorities || competing && queue.Level != nil
		defaultPriority = max(defaultPriority, g.DefaultPriority)
	}
	for i := range p.Scenario.Producers {
		spec := &p.Scenario.Producers[i]
		t := p.topic(spec.Topic)
		s := p.Producer(i, t.Set, p.clientLayer("producers."+strconv.Itoa(i+1), p.producerClient(spec.Client, t), t.Set.Broker)...)
		if t.Model.Producer != nil {
			t.Model.Producer(s)
		}
		s.Support(settings.MessageTTL, settings.Delay)
		plan := engine.ProducerPlan{Producer: spec, Topic: p.topicIndex[spec.Topic], TTL: s.Duration(settings.MessageTTL), Priority: defaultPriority}
		sender := t.NewProducer(s, spec)
		plan.Sending, p.Producers = sender.Sending, append(p.Producers, sender)
		if s.Given(settings.Delay) {
			plan.Delay = p.delay(s, t)
		}
		if s.Given(settings.Priority) && hasPriorities {
			s.Support(settings.Priority)
			plan.Priority = s.Count(settings.Priority)
		} else if s.Given(settings.Priority) {
			s.Ignore(settings.Priority, "no "+s.Term("group")+" sets "+s.Name(settings.Priorities))
		}
		if len(spec.DedupID) > 0 && !t.Set.Has(settings.DedupWindow) {
			s.Note(settings.NoEffect, "dedup_id changes nothing: the model of %s drops no repeated publish.", s.Broker.Name)
		}
		broker.ApplyClient(&plan, s)
		p.Engine.Producers = append(p.Engine.Producers, plan)
	}
}

// delay returns the delay that a producer gives, and notes the groups that do not wait for it.
func (p *Plan) delay(s *settings.Set, t *broker.Topic) engine.Time {
	delay := s.Duration(settings.Delay)
	for _, g := range p.Groups {
		if g.Topic == t && g.Store.IgnoresDelay && delay > 0 {
			g.Set.Note(settings.NoEffect, "%s changes nothing for this %s: only the Shared and Key_Shared types delay a message.", s.Name(settings.Delay), s.Term("group"))
		}
	}
	return cmp.Or(delay, engine.NoDelay)
}

// reviewEvents adds a note for each event that cannot happen on their broker.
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
					t.Set.Note(settings.NoEffect, "The restart changes nothing on %s, which its users cannot restart.", t.Set.Broker.Name)
				}
			}
		case e.Kind == scenario.Rewind && !keepsAcked(g.Topic.Log):
			g.Set.Note(settings.NoEffect, "The rewind brings nothing back: %s, as set up here, keeps no message once it is acknowledged.", g.Set.Broker.Name)
		case e.Kind == scenario.Redrive && !g.Failure.DeadLetter:
			g.Set.Note(settings.NoEffect, "The redrive changes nothing: the %s has no dead letters.", g.Set.Term("group"))
		}
	}
}

func keepsAcked(log *engine.Log) bool {
	return log != nil && (log.Keep == engine.KeepAll || log.Afterwards > 0)
}
