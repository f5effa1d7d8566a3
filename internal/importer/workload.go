package importer

import (
	"fmt"
	"maps"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// The workload that stands in for the one that no file states. It is light, so
// that what goes wrong is the topology's doing.
const (
	assumedCount   = "5"
	assumedRate    = "1/s"
	assumedWorkers = "2"
	assumedTime    = "100ms"
)

type producer struct {
	topic   *Topic
	message filter.Message
	keyed   bool
}

// addWorkload adds a producer for each binding, unless one already sends the same.
func (t *Topology) addWorkload() {
	sent := map[string]*producer{}
	send := func(topic *Topic, m filter.Message) *producer {
		key := fmt.Sprintf("%q %q %v %v", topic.Name, m.Subject, m.Headers, m.Body)
		if sent[key] == nil {
			sent[key] = &producer{topic: topic, message: m}
			t.producers = append(t.producers, sent[key])
		}
		return sent[key]
	}
	feed := func(p *part) {
		for _, b := range p.bindings {
			if b.quiet {
				continue
			}
			if topic, m := entry(b); topic != nil {
				send(topic, m)
			} else {
				t.note(b.at, "no message was found that reaches "+p.Name+" from "+b.from.Name, "add a producer to the scenario")
			}
		}
	}
	for _, topic := range t.Topics {
		feed(&topic.part)
	}
	keyed := map[*Topic]bool{}
	for _, g := range t.Groups {
		feed(&g.part)
		for _, b := range g.bindings {
			keyed[b.from] = keyed[b.from] || g.keyed
		}
	}
	for _, topic := range t.Topics {
		if topic.alternate != nil && !topic.internal {
			send(topic, filter.Message{Subject: "unmatched"})
		}
	}
	for _, p := range t.producers {
		p.keyed = keyed[p.topic]
	}
}

// entry returns a topic that producers may use, and a message that gets from there through b.
func entry(b *binding) (*Topic, filter.Message) {
	if b.sample == nil {
		return nil, filter.Message{}
	}
	// Each path leads up from b through internal topics, each visited once.
	paths, seen := [][]*binding{{b}}, map[*binding]bool{b: true}
	for ; len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		top := path[len(path)-1].from
		if !top.internal {
			if m, ok := throughAll(path); ok {
				return top, m
			}
			continue
		}
		for _, above := range top.bindings {
			if !seen[above] && above.sample != nil {
				seen[above] = true
				paths = append(paths, append(slices.Clip(path), above))
			}
		}
	}
	return nil, filter.Message{}
}

// throughAll looks for a message that passes every binding of a path.
func throughAll(path []*binding) (filter.Message, bool) {
	m := *path[0].sample
	if len(path) > 1 {
		pattern := "#"
		m.Headers = map[string]any{}
		for _, b := range path {
			maps.Copy(m.Headers, b.sample.Headers)
			if b.pattern != nil {
				pattern = meet(pattern, *b.pattern)
			}
		}
		m.Subject = subjectFor(pattern, "#")
	}
	return m, !slices.ContainsFunc(path, func(b *binding) bool { return !b.accepts(m) })
}

func (p *producer) write() *node {
	n := yamlfile.NewMap()
	add(n, "topic", text(p.topic.Name))
	add(n, "count", word(assumedCount))
	add(n, "rate", word(assumedRate))
	if p.message.Subject != "" {
		add(n, "subject", text(p.message.Subject))
	}
	if p.keyed {
		add(n, "keys", data([]any{"a", "b"}))
	}
	if len(p.message.Headers) > 0 {
		add(n, "headers", data(p.message.Headers))
	}
	if p.message.Body != nil {
		add(n, "body", data(p.message.Body))
		return n
	}
	return flow(n)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
