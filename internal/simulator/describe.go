package simulator

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

// Layout is a scenario as its brokers would set it up, in the scenario's order.
type Layout struct {
	Topics []TopicLayout
	Groups []GroupLayout
}

// TopicLayout is one topic. Partitions is 0 where the broker has none.
type TopicLayout struct {
	Name, Broker string
	// Log says that the topic stores messages, and groups read them there.
	Log        bool
	Partitions int
	// Hosted says that the broker runs its own nodes.
	Hosted bool
}

// GroupLayout is one group.
type GroupLayout struct {
	Name, Broker string
	// Client is the id of its library or framework, or "".
	Client string
	// Shape is where its messages wait: log, queue or none.
	Shape               string
	Workers, Partitions int
	Settings            map[string]Setting
}

// Setting is the value in force, in the shared vocabulary, and the broker's name for it.
type Setting struct {
	Name, Value string
	Given       bool
	// Own is the value in the broker's own word or count, where that differs.
	Own string
}

// Describe lays out a scenario without running it. Its errors are those of Run.
func Describe(brokers *catalog.Catalog, s *scenario.Scenario) (*Layout, error) {
	p, err := plan.New(brokers, s)
	if err != nil {
		return nil, err
	}
	layout := &Layout{}
	for _, t := range p.Topics {
		layout.Topics = append(layout.Topics, TopicLayout{Name: t.Name, Broker: t.Set.Broker.ID, Log: isCursor(t.Log), Partitions: t.Partitions, Hosted: t.Hosted})
	}
	for _, g := range p.Groups {
		group := GroupLayout{
			Name: g.Name, Broker: g.Set.Broker.ID, Shape: "queue", Workers: g.Workers, Partitions: g.Topic.Partitions,
			Settings: map[string]Setting{},
		}
		if g.Set.Client != nil {
			group.Client = g.Set.Client.ID
		}
		if _, unstored := g.Sharing.(engine.Transient); unstored {
			group.Shape = "none"
		} else if isCursor(g.Topic.Log) {
			group.Shape = "log"
		}
		for _, key := range g.Set.Keys() {
			group.Settings[key.String()] = Setting{Name: g.Set.Name(key), Value: g.Set.Text(key), Given: g.Set.Given(key), Own: g.Set.Own(key)}
		}
		if ack, has := group.Settings["ack"]; has && !ack.Given && g.Set.Client == nil {
			group.Settings["ack"] = Setting{Name: ack.Name, Value: "manual"}
		}
		if limit, has := group.Settings["max_deliveries"]; has && !limit.Given {
			group.Settings["max_deliveries"] = Setting{Name: limit.Name, Value: scenario.Count(g.Failure.MaxTries).String()}
		}
		layout.Groups = append(layout.Groups, group)
	}
	return layout, nil
}

// isCursor is false of a log that serves only to seek in, beside the groups' own queues.
func isCursor(log *engine.Log) bool { return log != nil && log.Keep != engine.KeepAfterwards }
