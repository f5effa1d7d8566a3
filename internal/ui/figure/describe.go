package figure

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// describe lays out a run that has not happened yet.
func describe(brokers *catalog.Catalog, s *scenario.Scenario) (*run, error) {
	layout, err := simulator.Describe(brokers, s)
	if err != nil {
		return nil, err
	}
	r := &run{brokers: brokers, scenario: s}
	for i, t := range layout.Topics {
		r.topics = append(r.topics, &topic{Topic: &s.Topics[i], broker: brokers.Get(t.Broker), log: t.Log, lengths: make([]int, max(t.Partitions, 1))})
	}
	for i, g := range layout.Groups {
		written := &s.Groups[i]
		r.groups = append(r.groups, &group{
			Group: written, topic: r.topic(written.Bindings[0].Topic), broker: brokers.Get(g.Broker), shape: g.Shape,
			workers: map[int]*worker{}, furthest: map[string]int{},
		})
	}
	return r, nil
}
