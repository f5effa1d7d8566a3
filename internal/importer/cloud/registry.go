package cloud

import (
	"iter"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/importer/topology"
)

// Registry finds resources of one kind by reference, ARN, URL or name. The zero value is empty.
type Registry[T any] struct {
	inScope map[scoped]*T
	// declared holds the names that hold in every stack.
	declared topology.Index[*T]
}

type scoped struct{ scope, name string }

// Declare makes a resource's item known by its id in its own stack, and by its names in every stack.
func (g *Registry[T]) Declare(item *T, r *Resource, names ...string) {
	g.Add(item, r.Scope, topology.Placeholder(r.ID))
	for _, name := range names {
		// The same placeholder may stand for another value in another stack.
		if g.Add(item, r.Scope, name); name != "" && !strings.Contains(name, "${") {
			g.declared.Add(name, r.At.File, item)
		}
	}
	for _, name := range r.Exports {
		g.declared.Add(name, r.At.File, item)
	}
}

// Add makes an item known by a reference in one stack. The first item to take a reference keeps it.
func (g *Registry[T]) Add(item *T, scope, reference string) {
	if g.inScope == nil {
		g.inScope = map[scoped]*T{}
	}
	if g.inScope[scoped{scope, reference}] == nil {
		g.inScope[scoped{scope, reference}] = item
	}
}

// Find returns the item that a field refers to, or nil. It prefers the field's own stack.
func (g *Registry[T]) Find(f topology.Field) *T {
	for rest := range endings(f.Text()) {
		if item := g.inScope[scoped{f.Scope, rest}]; item != nil {
			return item
		}
	}
	for rest := range endings(f.Text()) {
		if item := g.declared.Nearest(rest, f.File); item != nil {
			return item
		}
	}
	return nil
}

// endings yields the whole of a reference, and then what follows each : or / in it.
func endings(reference string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := reference; rest != "" && yield(rest); {
			i := strings.IndexAny(rest, ":/")
			if i < 0 {
				return
			}
			rest = rest[i+1:]
		}
	}
}

// LastPart returns the name at the end of an ARN, a URL or a placeholder.
func LastPart(reference string) string {
	return strings.NewReplacer("${", "", "}", "").Replace(reference[strings.LastIndexAny(reference, ":/")+1:])
}

// FindOrAdd returns the topic that a field refers to, and adds one that is defined elsewhere.
func FindOrAdd(t *topology.Topology, known *Registry[topology.Topic], f topology.Field, broker string) *topology.Topic {
	topic := known.Find(f)
	if topic == nil {
		topic = t.AddTopic(LastPart(f.Text()), broker, f.Place)
		known.Add(topic, f.Scope, f.Text())
	}
	return topic
}
