package importer

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Scenario writes the topology and its assumed workload as YAML.
func (t *Topology) Scenario() ([]byte, error) {
	broker := t.commonestBroker()
	topics, producers, groups := yamlfile.NewList(), yamlfile.NewList(), yamlfile.NewList()
	for _, topic := range t.Topics {
		topics.Content = append(topics.Content, topic.write(broker))
	}
	for _, p := range t.producers {
		producers.Content = append(producers.Content, p.write())
	}
	for _, g := range t.Groups {
		groups.Content = append(groups.Content, g.write())
	}
	root := yamlfile.NewMap()
	add(root, "title", text(t.heading())).HeadComment = t.preface()
	add(root, "broker", word(broker))
	add(root, "topics", topics)
	add(root, "producers", producers).HeadComment = "# assumed: a few messages for each binding"
	add(root, "groups", groups)
	return yamlfile.Format(root, func(key *node) bool { return key.Value != "broker" })
}

func (t *Topology) heading() string {
	name := path.Base(strings.ReplaceAll(t.file.Pos(nil).File, `\`, "/"))
	if name == "." || name == "<stdin>" {
		name = "Imported from " + t.title
	}
	if len(t.VHosts) > 1 {
		name += ", vhost " + t.VHost
	}
	return oneLine(name)
}

func (t *Topology) preface() string {
	const listed = 100
	lines := []string{
		"# Imported from " + t.title + ". The file says nothing of traffic or handlers:",
		`# replace what is marked "assumed" with figures of your own.`,
	}
	if len(t.Notes) > 0 {
		lines = append(lines, "#", "# Not carried over as it stands:")
	}
	for _, n := range t.Notes[:min(listed, len(t.Notes))] {
		lines = append(lines, fmt.Sprintf("# - line %d: %s", n.Line, strings.TrimSpace(n.What)))
	}
	if len(t.Notes) > listed {
		lines = append(lines, fmt.Sprintf("# - and %d more", len(t.Notes)-listed))
	}
	return strings.Join(lines, "\n")
}

func (t *Topology) commonestBroker() string {
	counts, best := map[string]int{}, ""
	for _, topic := range t.Topics {
		if counts[topic.Broker]++; counts[topic.Broker] > counts[best] {
			best = topic.Broker
		}
	}
	return best
}

func (t *Topic) write(broker string) *node {
	n := t.head(broker)
	if len(t.bindings) > 0 {
		add(n, "bindings", t.writeBindings())
	}
	writeSettings(n, t.settings)
	return n
}

func (g *Group) write() *node {
	first := g.bindings[0]
	n := g.head(first.from.Broker)
	if len(g.bindings) == 1 && first.native == nil {
		n.Content = append(n.Content, first.write().Content...)
	} else {
		add(n, "bindings", g.writeBindings())
	}
	settings := slices.Clone(g.settings)
	switch {
	case g.idle != "":
		settings = slices.Insert(settings, 0, setting{"workers", word("0"), "assumed: " + g.idle})
	case !g.lambda:
		workers := assumedWorkers
		if g.Broker == queueBrokers["stream"] {
			workers = "1" // a stream's readers do not share work
		}
		settings = slices.Insert(settings, 0, setting{"workers", word(workers), "assumed"})
		fallthrough
	default:
		settings = append(settings, setting{"handler.time", word(assumedTime), "assumed"})
	}
	writeSettings(n, settings)
	return n
}

func (p *part) head(impliedBroker string) *node {
	n := yamlfile.NewMap()
	if add(n, "name", text(p.Name)); p.Broker != impliedBroker {
		add(n, "broker", word(p.Broker))
	}
	return n
}

func (p *part) writeBindings() *node {
	list := yamlfile.NewList()
	for _, b := range p.bindings {
		item := b.write()
		if b.native == nil {
			flow(item)
		}
		list.Content = append(list.Content, item)
	}
	return list
}

func (b *binding) write() *node {
	n := yamlfile.NewMap()
	if add(n, "topic", text(b.from.Name)); b.pattern != nil {
		add(n, "filter", text(*b.pattern))
	}
	if b.native != nil {
		add(n, "native", b.native)
	}
	return n
}

func writeSettings(n *node, settings []setting) {
	sections := map[string]*node{}
	for _, s := range settings {
		into, key := n, s.key
		if section, rest, nested := strings.Cut(s.key, "."); nested {
			if sections[section] == nil {
				sections[section] = yamlfile.NewMap()
				add(n, section, sections[section])
			}
			into, key = sections[section], rest
		}
		if add(into, key, s.value); s.comment != "" {
			s.value.LineComment = "# " + strings.TrimSpace(oneLine(s.comment))
		}
	}
}

// Blame moves problems from their lines in the written scenario to those of the
// file that it came from.
func (t *Topology) Blame(written []byte, problems diag.List) diag.List {
	var root *node
	if file, err := yamlfile.Parse(diag.Pos{}, written, limits); err == nil {
		root = file.Root
	}
	origins := map[int]diag.Pos{}
	trace := func(n *node, p *part) {
		origins[n.Line] = p.At.Pos
		for _, s := range p.settings {
			if value := yamlfile.Get(n, strings.SplitN(s.key, ".", 2)...); value != nil && p.Places[s.key].Given {
				origins[value.Line] = p.Places[s.key].Pos
			}
		}
	}
	for i, n := range yamlfile.Items(yamlfile.Get(root, "topics")) {
		trace(n, &t.Topics[i].part)
	}
	for i, n := range yamlfile.Items(yamlfile.Get(root, "groups")) {
		trace(n, &t.Groups[i].part)
	}
	origins[0] = t.file.Pos(nil)
	for i := range problems {
		line := problems[i].Line
		for origins[line].Line == 0 {
			line--
		}
		problems[i].Pos = origins[line]
	}
	return problems
}

// add appends a pair to a mapping, and returns its key.
func add(mapping *node, key string, value *node) *node {
	mapping.Content = append(mapping.Content, text(key), value)
	return mapping.Content[len(mapping.Content)-2]
}

// word is a value of our own making, such as a number or a duration.
func word(value string) *node { return &node{Kind: yaml.ScalarNode, Value: value} }

// text is a value from the file, which stays text whatever it looks like.
func text(value string) *node {
	n := yamlfile.NewString(withoutCredentials(value))
	if strings.ContainsAny(value, "\n") || value == "<<" {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func flow(n *node) *node {
	n.Style = yaml.FlowStyle
	return n
}

// data writes what JSON can hold on one line.
func data(value any) *node {
	switch v := value.(type) {
	case string:
		return text(v)
	case []any:
		list := yamlfile.NewList()
		for _, item := range v {
			list.Content = append(list.Content, data(item))
		}
		return flow(list)
	case map[string]any:
		mapping := yamlfile.NewMap()
		for _, key := range sortedKeys(v) {
			add(mapping, key, data(v[key]))
		}
		return flow(mapping)
	}
	encoded, _ := json.Marshal(value) // null, a bool or a finite number
	return word(string(encoded))
}
