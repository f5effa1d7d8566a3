// Package plan turns a scenario into the engine's plan. Each broker's model
// supplies the rules; this package connects the topics, groups and producers.
package plan

import (
	"cmp"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// runner is the entry of the broker data that describes a kind of worker.
const runner = "lambda"

// Plan is the engine's plan, with the settings that each part came from.
type Plan struct {
	Engine    engine.Plan
	Scenario  *scenario.Scenario
	Topics    []*broker.Topic
	Groups    []*broker.Group
	Producers []*broker.Producer
	*settings.Report

	brokers    *catalog.Catalog
	topicIndex map[string]int
	rings      map[*broker.Topic]*ring
}

// New plans a scenario. The error is a diag.List.
func New(brokers *catalog.Catalog, s *scenario.Scenario) (*Plan, error) {
	p := &Plan{
		Engine:   engine.Plan{Seed: s.Seed, Until: engine.Never, Events: s.Events},
		Scenario: s, Report: settings.NewReport(brokers, s), brokers: brokers, topicIndex: map[string]int{},
	}
	if s.Until != nil {
		p.Engine.Until = engine.Time(*s.Until)
	}
	if p.checkBrokers(); len(p.Problems) > 0 {
		return nil, cmp.Or[error](brokers.Err(), p.Problems)
	}

	// All settings are gathered first, as a group may set what belongs to its topic.
	topicSets, groupSets := make([]*settings.Set, len(s.Topics)), make([]*settings.Set, len(s.Groups))
	for i, t := range s.Topics {
		p.topicIndex[t.Name] = i
		topicSets[i] = p.Topic(i, brokers.Get(cmp.Or(t.Broker, s.Broker)))
	}
	for i, g := range s.Groups {
		topic := topicSets[p.topicIndex[g.Topic]]
		b := brokers.Get(cmp.Or(g.Broker, topic.Broker.ID))
		layers := p.clientLayer("groups."+g.Name, cmp.Or(g.Client, p.TeamDefault(b, settings.Client.String())), b)
		if (g.Runner == runner || g.Invoke == "async") && brokers.Get(runner) != nil {
			if g.Client != "" {
				p.Problems.Add(s.Pos("groups."+g.Name+".client"), "Lambda receives the messages itself, so the group can have no client", "remove client, or runner")
			}
			layers = []*catalog.Broker{brokers.Get(runner)}
		}
		groupSets[i] = p.Group(i, b, topic, layers...)
	}

	for i, set := range topicSets {
		t := broker.For(brokers, set.Broker.ID).NewTopic(s.Topics[i].Name, set)
		t.Replicate(s.Cluster)
		p.Topics, p.Engine.Topics = append(p.Topics, t), append(p.Engine.Topics, t.TopicPlan)
	}
	faults := map[string][]scenario.Event{}
	for _, e := range s.Events {
		faults[e.Group] = append(faults[e.Group], e)
	}
	for i, set := range groupSets {
		g := broker.For(brokers, set.Broker.ID).NewGroup(&s.Groups[i], set, p.topic(s.Groups[i].Topic), faults[s.Groups[i].Name])
		p.Groups, p.Engine.Groups = append(p.Groups, g), append(p.Engine.Groups, g.GroupPlan)
	}
	p.connectTopics()
	p.connectGroups()
	p.planProducers()
	p.planCluster()
	p.reviewEvents()
	p.planOperations()
	if p.Close(); len(p.Problems) > 0 {
		return nil, cmp.Or[error](brokers.Err(), p.Problems)
	}
	return p, nil
}

// Data returns the broker data that the plan was made with.
func (p *Plan) Data() *catalog.Catalog { return p.brokers }

func (p *Plan) topic(name string) *broker.Topic { return p.Topics[p.topicIndex[name]] }

// Runnable lists the brokers that have a model, in display order.
func Runnable(brokers *catalog.Catalog) []string {
	var ids []string
	for _, id := range brokers.IDs() {
		if broker.For(brokers, id) != nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// Unknown explains why a scenario cannot name this broker.
func Unknown(brokers *catalog.Catalog, id string) diag.Problem {
	switch {
	case id == runner:
		return diag.Problem{What: "lambda is a kind of worker, not a broker", Remedy: "write broker: sqs, and runner: lambda on the group"}
	case brokers.Get(id) != nil:
		return diag.Problem{What: yamlfile.Quote(id) + " has data but no model", Remedy: "name a broker that behaves like it under settings_from in its data"}
	}
	return diag.Problem{What: "unknown broker " + yamlfile.Quote(id), Remedy: diag.Suggest(id, Runnable(brokers))}
}

func (p *Plan) checkBrokers() {
	check := func(path, id string) {
		if id != "" && broker.For(p.brokers, id) == nil {
			problem := Unknown(p.brokers, id)
			p.Problems.Add(p.Scenario.Pos(path), problem.What, problem.Remedy)
		}
	}
	check("broker", p.Scenario.Broker)
	for _, t := range p.Scenario.Topics {
		if t.Broker != p.Scenario.Broker {
			check("topics."+t.Name+".broker", t.Broker)
		}
	}
	for _, g := range p.Scenario.Groups {
		check("groups."+g.Name+".broker", g.Broker)
	}
}
