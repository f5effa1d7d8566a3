package facts

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
)

// Systems lists the brokers that have a page.
func (v View) Systems() []*catalog.Broker {
	return slices.DeleteFunc(slices.Clone(v.Catalog.Brokers), func(b *catalog.Broker) bool { return b.VariantOf != "" })
}

// Members lists a system and then its variants.
func (v View) Members(system *catalog.Broker) []*catalog.Broker {
	members := []*catalog.Broker{system}
	for _, b := range v.Catalog.Brokers {
		if b != system && System(v.Catalog, b) == system {
			members = append(members, b)
		}
	}
	return members
}

// Stated lists the settings or facts that a broker's own file states, and the team's defaults for it, by label.
func (View) Stated(b *catalog.Broker, table string) []*catalog.Fact {
	var own []*catalog.Fact
	for _, f := range factsOf(b, table) {
		own = append(own, InForce(b, f))
	}
	for key := range b.Team {
		if table == "settings" && b.Settings[key] == nil {
			own = append(own, InForce(b, &catalog.Fact{Key: key, Label: sentence(key)}))
		}
	}
	own = slices.DeleteFunc(own, func(f *catalog.Fact) bool { return f.Owner != b.ID })
	slices.SortFunc(own, func(a, b *catalog.Fact) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Key, b.Key)) })
	return own
}

// Sources lists what a system's page cites, each once, by title.
func (v View) Sources(system *catalog.Broker) []catalog.Source {
	var sources []catalog.Source
	for _, b := range v.Members(system) {
		for _, s := range b.Sources {
			sources = append(sources, *s)
		}
	}
	slices.SortFunc(sources, func(a, b catalog.Source) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.URL, b.URL), cmp.Compare(a.Version, b.Version))
	})
	return slices.Compact(sources)
}
