package topology

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

// Scenario returns the topology and its assumed workload as a checked scenario. The position of
// each setting is its line in the user's own file. The error is a diag.List.
func (t *Topology) Scenario() (*scenario.Scenario, error) { return scenario.FromTree(t.tree()) }

// YAML prints the same scenario, with comments that say where each value comes from.
func (t *Topology) YAML() ([]byte, error) {
	return yamlfile.Format(t.tree().Root, func(key *node) bool { return key.Value != "broker" && key.Value != "cluster" })
}

// tree lays the scenario out as keys and values, each at the position that it was imported from.
func (t *Topology) tree() *yamlfile.File {
	file, broker := &yamlfile.File{Root: yamlfile.NewMap()}, t.commonestBroker()
	topics, producers, groups := yamlfile.NewList(), yamlfile.NewList(), yamlfile.NewList()
	Add(file.Root, "title", Text(t.heading())).HeadComment = t.preface()
	Add(file.Root, "broker", Word(broker))
	if nodes := slices.MaxFunc(t.Topics, func(a, b *Topic) int { return a.Nodes - b.Nodes }).Nodes; nodes > 1 {
		Add(file.Root, "cluster", Data(map[string]any{"nodes": nodes}))
	}
	Add(file.Root, "topics", topics)
	Add(file.Root, "producers", producers).HeadComment = "# assumed: a few messages for each binding"
	Add(file.Root, "groups", groups)
	file.Graft(file.Root, diag.Pos{File: t.Sources[0], Line: 1, Column: 1})
	for _, topic := range t.Topics {
		topics.Content = append(topics.Content, topic.locate(file, topic.write(broker)))
	}
	for _, p := range t.Producers {
		sender := cmp.Or(p.Sender, &Part{At: p.topic.At})
		producers.Content = append(producers.Content, sender.locate(file, p.write()))
	}
	for _, g := range t.Groups {
		groups.Content = append(groups.Content, g.locate(file, g.write()))
	}
	return file
}

// locate gives n the position of p, and each of its settings the position of its own line.
func (p *Part) locate(file *yamlfile.File, n *node) *node {
	file.Graft(n, p.At.Pos)
	for _, s := range p.settings {
		if at := p.Places[s.key]; at.Given {
			holder, key := n, s.key
			if section, rest, nested := strings.Cut(key, "."); nested {
				holder, key = yamlfile.Get(n, section), rest
			}
			file.Graft(holder.Content[yamlfile.Index(holder, key)], at.Pos)
			file.Graft(s.value, at.Pos)
		}
	}
	return n
}

func (t *Topology) heading() string {
	name := path.Base(strings.ReplaceAll(t.Sources[0], `\`, "/"))
	if name == "." || name == "<stdin>" || len(t.Sources) > 1 {
		name = "Imported from " + t.Title
	}
	if len(t.VHosts) > 1 && t.VHost != "" {
		name += ", vhost " + t.VHost
	}
	return OneLine(name)
}

func (t *Topology) preface() string {
	const listed = 100
	says := "The file says"
	if len(t.Sources) > 1 {
		says = "The files say"
	}
	lines := []string{
		"# Imported from " + t.Title + ". " + says + " nothing of traffic or handlers:",
		`# replace what is marked "assumed" with figures of your own.`,
	}
	if len(t.Notes) > 0 {
		lines = append(lines, "#", "# Not carried over as it stands:")
	}
	for _, n := range t.Notes[:min(listed, len(t.Notes))] {
		where := fmt.Sprintf("line %d", n.Line)
		if len(t.Sources) > 1 || n.File != t.Sources[0] {
			where = OneLine(fmt.Sprintf("%s:%d", n.File, max(n.Line, 1)))
		}
		lines = append(lines, "# - "+where+": "+strings.TrimSpace(n.What))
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
	if len(t.Bindings) > 0 {
		Add(n, "bindings", t.writeBindings())
	}
	writeSettings(n, t.settings)
	return n
}

func (g *Group) write() *node {
	first := g.Bindings[0]
	n := g.head(first.From.Broker)
	if len(g.Bindings) == 1 && first.Native == nil {
		n.Content = append(n.Content, first.write().Content...)
	} else {
		Add(n, "bindings", g.writeBindings())
	}
	settings := slices.Clone(g.settings)
	switch {
	case g.Idle != "":
		settings = slices.Insert(settings, 0, setting{"workers", Word("0"), "assumed: " + g.Idle})
	case !g.Lambda && g.Value("workers") == "":
		workers := assumedWorkers
		if g.Broker == "rabbitmq-stream" {
			workers = "1" // a stream's readers do not share work
		}
		settings = slices.Insert(settings, 0, setting{"workers", Word(workers), "assumed"})
		fallthrough
	default:
		settings = append(settings, setting{"handler.time", Word(assumedTime), "assumed"})
	}
	writeSettings(n, settings)
	return n
}

func (p *Part) head(impliedBroker string) *node {
	n := yamlfile.NewMap()
	if Add(n, "name", Text(p.Name)); p.Broker != impliedBroker {
		Add(n, "broker", Word(p.Broker))
	}
	return n
}

func (p *Part) writeBindings() *node {
	list := yamlfile.NewList()
	for _, b := range p.Bindings {
		item := b.write()
		if b.Native == nil {
			flow(item)
		}
		list.Content = append(list.Content, item)
	}
	return list
}

func (b *Binding) write() *node {
	n := yamlfile.NewMap()
	if Add(n, "topic", Text(b.From.Name)); b.Pattern != nil {
		Add(n, "filter", Text(*b.Pattern))
	}
	if b.Native != nil {
		Add(n, "native", b.Native)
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
				Add(n, section, sections[section])
			}
			into, key = sections[section], rest
		}
		if Add(into, key, s.value); s.comment != "" {
			s.value.LineComment = "# " + strings.TrimSpace(OneLine(s.comment))
		}
	}
}
