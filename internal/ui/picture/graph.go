package picture

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// graph is a scenario as boxes and arrows, in rows from the producers down.
type graph struct {
	nodes []*node
	edges []edge
}

type node struct {
	// class is producer, topic, system, person or dead.
	class, broker    string
	kind, name, note string
	row, x, width    int
	placed           bool
}

type edge struct {
	from, to *node
	label    string
	dead     bool
}

func (g *graph) add(n node) *node {
	g.nodes = append(g.nodes, &n)
	return &n
}

func newGraph(r replay.System) *graph {
	g := &graph{}
	topics := map[string]*node{}
	for _, p := range r.Scenario.Producers {
		g.add(node{class: "producer", kind: "producer", name: cmp.Or(p.Name, words.Plural(p.Count, "message")), note: p.Subject})
	}
	for i, t := range r.Layout.Topics {
		broker := r.Brokers.Get(t.Broker)
		note := broker.Name
		if t.Partitions > 1 {
			note += ", " + words.Plural(t.Partitions, "partition")
		}
		topics[t.Name] = g.add(node{class: "topic", broker: t.Broker, kind: topicKind(broker, &r.Scenario.Topics[i]), name: t.Name, note: note})
	}
	for i, p := range r.Scenario.Producers {
		g.edges = append(g.edges, edge{from: g.nodes[i], to: topics[p.Topic]})
	}
	for _, t := range r.Scenario.Topics {
		for _, b := range t.Bindings {
			g.edges = append(g.edges, edge{from: topics[b.Topic], to: topics[t.Name], label: filterText(b)})
		}
	}
	for i := range r.Scenario.Groups {
		g.addGroup(r, i, topics)
	}
	for _, n := range g.nodes {
		if !n.placed {
			g.rank(n, 0, nil)
		}
	}
	return g
}

func (g *graph) addGroup(r replay.System, i int, topics map[string]*node) {
	group, layout := &r.Scenario.Groups[i], r.Layout.Groups[i]
	workers := 1
	if group.Workers != nil {
		workers = *group.Workers
	}
	store := map[string]string{"log": "cursor, ", "queue": "copies, "}[layout.Shape]
	n := g.add(node{
		class: cmp.Or(group.Actor, "system"), kind: term(r.Brokers.Get(layout.Broker), "group"), name: group.Name,
		note: store + words.Plural(workers, workerNoun(group)),
	})
	for _, b := range group.Bindings {
		g.edges = append(g.edges, edge{from: topics[b.Topic], to: n, label: filterText(b)})
	}
	if to := topics[group.Handler.Publish]; to != nil {
		g.edges = append(g.edges, edge{from: n, to: to, label: "publishes"})
	}
	if letters := group.DeadLetter; letters != nil && (letters.Enabled || letters.Topic != "") {
		to, label := topics[letters.Topic], "dead letters"
		if to == nil {
			to, label = g.add(node{class: "dead", kind: "dead letters", name: "of " + group.Name}), ""
		}
		g.edges = append(g.edges, edge{from: n, to: to, label: label, dead: true})
	}
}

// rank puts each node below all that lead to it, apart from arrows that close a loop.
func (g *graph) rank(n *node, row int, path []*node) {
	if slices.Contains(path, n) || n.placed && n.row >= row {
		return
	}
	n.row, n.placed = row, true
	for _, e := range g.edges {
		if e.from == n {
			g.rank(e.to, row+1, append(path, n))
		}
	}
}

// summary says in words what the arrows say.
func (g *graph) summary() string {
	var arrows []string
	for _, e := range g.edges {
		text := fmt.Sprintf("%s to %s %s", e.from.name, e.to.kind, e.to.name)
		if e.label != "" {
			text += " (" + e.label + ")"
		}
		arrows = append(arrows, text)
	}
	return "Messages go from " + words.List(arrows) + "."
}
