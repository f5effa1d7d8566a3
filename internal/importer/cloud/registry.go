package cloud

import (
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// Registry finds resources of one kind by reference, ARN, URL or name.
type Registry[T any] struct {
	ByID, byName map[string]*T
}

// Add makes an item known by its id and its names. The first item to take a name keeps it.
func (g *Registry[T]) Add(item *T, id string, names ...string) {
	if g.ByID == nil {
		g.ByID, g.byName = map[string]*T{}, map[string]*T{}
	}
	g.ByID[Placeholder(id)] = item
	for _, name := range names {
		if name != "" && g.byName[name] == nil {
			g.byName[name] = item
		}
	}
}

// Find tries the whole of a reference, and then what follows each : or / in it.
func (g *Registry[T]) Find(reference string) *T {
	for rest := reference; rest != ""; {
		if item := g.ByID[rest]; item != nil {
			return item
		} else if item := g.byName[rest]; item != nil {
			return item
		}
		i := strings.IndexAny(rest, ":/")
		if i < 0 {
			break
		}
		rest = rest[i+1:]
	}
	return nil
}

// LastPart returns the name at the end of an ARN, a URL or a placeholder.
func LastPart(reference string) string {
	return strings.NewReplacer("${", "", "}", "").Replace(reference[strings.LastIndexAny(reference, ":/")+1:])
}

// FindOrAdd returns the topic that a reference leads to, and adds one that is defined elsewhere.
func FindOrAdd(t *topology.Topology, known *Registry[topology.Topic], reference, broker string, at topology.Place) *topology.Topic {
	topic := known.Find(reference)
	if topic == nil {
		topic = t.AddTopic(LastPart(reference), broker, at)
		known.Add(topic, "", reference)
	}
	return topic
}
