package demo

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// BrokerData returns the part of the broker data that a demo needs. The prose and
// the citations are most of the rest, and a guide would wait for them to download and parse.
func BrokerData(all *catalog.Catalog) *catalog.Catalog {
	part := *all
	part.Brokers, part.Clients = nil, nil
	for _, b := range all.Brokers {
		part.Brokers = append(part.Brokers, new(withoutProse(*b)))
	}
	for _, c := range all.Clients {
		client := *c
		client.Broker = withoutProse(c.Broker)
		part.Clients = append(part.Clients, &client)
	}
	return &part
}

func withoutProse(b catalog.Broker) catalog.Broker {
	b.Card, b.Sources = catalog.Card{}, nil
	b.Concepts, b.Dimensions, b.Features, b.Traits = nil, nil, nil, nil
	b.Settings, b.Facts = withoutNotes(b.Settings), withoutNotes(b.Facts)
	// A run quotes what it does not model.
	b.Traps = slices.DeleteFunc(slices.Clone(b.Traps), func(trap *catalog.Cell) bool { return trap.NotModelled == "" })
	return b
}

func withoutNotes(facts map[string]*catalog.Fact) map[string]*catalog.Fact {
	plain := make(map[string]*catalog.Fact, len(facts))
	for key, f := range facts {
		fact := *f
		if fact.NotModelled == "" {
			fact.Note, fact.Source, fact.Cited = "", "", nil
		}
		plain[key] = &fact
	}
	return plain
}
