package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// How many rows are drawn before the rest are summed up.
const (
	shownWorkers    = 12
	shownPartitions = 12
)

// flow draws each topic as a stage: what feeds it, the topic, its groups and
// their workers. It is HTML, with wires drawn by the style sheet, so that it
// folds on a phone. Boxes carry the data-node names that the film uses.
func flow(r *run) markup.HTML {
	var b markup.Builder
	for _, t := range r.topics {
		b.F(`<div class="flow" data-broker="%s"><div class="flow-head">`, t.broker.ID)
		b.F(`<div class="flow-sources">%s</div>%s</div><div class="flow-branches">`, sources(r, t), topicBox(t))
		for _, g := range r.groups {
			if g.topic == t {
				b.F(`<div class="flow-branch%s">%s%s</div>`, markup.If(len(g.copies) == 0, " flow-idle"), groupBox(r, g), workers(g))
			} else if bindings := bindingsTo(g.Bindings, t); len(bindings) > 0 {
				b.Add(reference(g.Name, "also fed from "+g.topic.Name, bindings))
			}
		}
		for _, other := range r.topics {
			if bindings := bindingsTo(other.Bindings, t); len(bindings) > 0 {
				b.Add(reference(other.Name, other.word("topic"), bindings))
			}
		}
		b.Add(`</div></div>`)
	}
	return b.HTML()
}

func topicNode(name string) string   { return "topic " + name }
func groupNode(name string) string   { return "group " + name }
func sourceNode(topic string) string { return "source " + topic }

func workerNode(group string, number int) string {
	return fmt.Sprintf("worker %d %s", min(number, shownWorkers+1), group)
}

// word is the broker's own word for a shared term, without any aside.
func (t *topic) word(term string) string {
	word, _, _ := strings.Cut(t.broker.Terms[term], " (")
	if word == "" {
		return term
	}
	return strings.ReplaceAll(word, "`", "")
}

// kind is what the broker calls the topic: a stream, a fanout exchange.
func (t *topic) kind() string {
	if t.word("topic") == t.word("group") {
		// The broker has nothing in front of its queues.
		return "a send to each " + t.word("group")
	}
	return strings.TrimSpace(t.routing() + " " + t.word("topic"))
}

// routing is empty on a broker that has no choice of it.
func (t *topic) routing() string {
	setting := t.broker.Settings["routing"]
	if setting == nil {
		return ""
	}
	return cmp.Or(t.Routing, setting.Choices[setting.Value])
}

// filters reports whether a group's filter has any say in what it gets.
func (t *topic) filters() bool { return t.broker.Settings["filter"] != nil && t.routing() != "fanout" }

// word is what the group's broker calls it.
func (g *group) word() string { return (&topic{broker: g.broker}).word("group") }

// noun is what one of a group's workers is.
func (g *group) noun() string {
	if g.Actor == "person" {
		return "person"
	}
	return "worker"
}

func heading(kind, name string) markup.HTML {
	return markup.F(`<span class="flow-kind">%s</span><b class="flow-name">%s</b>`, kind, name)
}

// sources lists the producers, handlers and other topics that feed a topic.
func sources(r *run, t *topic) markup.HTML {
	var b markup.Builder
	for _, p := range r.scenario.Producers {
		if p.Topic != t.Name {
			continue
		}
		kind := p.Name
		if kind == "" {
			kind = "producer"
		}
		b.F(`<div>%s`, heading(kind, words.Plural(p.Count, "message")))
		if p.Subject != "" {
			b.F(`<code>%s</code>`, p.Subject)
		}
		b.Add(`</div>`)
	}
	for _, g := range r.groups {
		if g.Handler.Publish == t.Name {
			b.F(`<div>%s</div>`, heading("published by", g.Name))
		}
		if g.DeadLetter != nil && g.DeadLetter.Topic == t.Name {
			b.F(`<div>%s</div>`, heading("dead letters of", g.Name))
		}
	}
	for _, binding := range t.Bindings {
		b.F(`<div>%s</div>`, heading("forwarded from", binding.Topic))
	}
	if b.HTML() == "" {
		b.F(`<div>%s</div>`, heading("producer", "none"))
	}
	return markup.F(`<div class="flow-box" data-node="%s">%s</div>`, sourceNode(t.Name), b.HTML())
}

func topicBox(t *topic) markup.HTML {
	var b markup.Builder
	b.F(`<i class="flow-wire"></i><div class="flow-box flow-topic" data-node="%s">`, topicNode(t.Name))
	b.F(`<span class="flow-broker">%s%s</span>`, markup.Glyph(t.broker.Glyph), t.broker.Name)
	b.Add(heading(t.kind(), t.Name))
	if t.log {
		longest := slices.Max(t.lengths)
		b.Add(`<div class="flow-logs">`)
		for i, length := range t.lengths[:min(len(t.lengths), shownPartitions)] {
			b.F(`<span>%s</span>%s<span>%s</span>`, t.partitionName(i+1), logStrip(length, longest), words.Count(length))
		}
		b.Add(`</div>`)
		if rest := len(t.lengths) - shownPartitions; rest > 0 {
			b.F(`<span class="flow-note">and %s</span>`, words.Plural(rest, "more partition"))
		}
		b.Add(`<span class="flow-note">stored once</span>`)
	}
	if t.unrouted > 0 {
		b.F(`<span class="flow-note">%s%s unrouted</span>`, lost.icon(), words.Count(t.unrouted))
	}
	b.Add(`</div>`)
	return b.HTML()
}

// partitionName counts from 0, as brokers do.
func (t *topic) partitionName(number int) string {
	if len(t.lengths) == 1 {
		return "log"
	}
	return fmt.Sprintf("P%d", number-1)
}

func bindingsTo(bindings []scenario.Binding, t *topic) []scenario.Binding {
	return slices.DeleteFunc(slices.Clone(bindings), func(b scenario.Binding) bool { return b.Topic != t.Name })
}

func filters(bindings []scenario.Binding) markup.HTML {
	var b markup.Builder
	for _, binding := range bindings {
		if text := filterText(binding); text != "" {
			b.F(`<code>%s</code>`, text)
		}
	}
	return b.HTML()
}

// reference stands for something that is drawn in full in another stage.
func reference(name, kind string, bindings []scenario.Binding) markup.HTML {
	return markup.F(`<div class="flow-branch"><i class="flow-wire"></i><div class="flow-box flow-group flow-reference">%s%s</div></div>`,
		heading(kind, name), filters(bindings))
}

func groupBox(r *run, g *group) markup.HTML {
	var b markup.Builder
	b.F(`<i class="flow-wire"></i><div class="flow-box flow-group" data-node="%s">`, groupNode(g.Name))
	bound := filters(bindingsTo(g.Bindings, g.topic))
	if bound != "" && !g.topic.filters() {
		bound = `<span class="flow-note">ignored here</span><s>` + bound + `</s>`
	}
	b.F(`<div class="flow-title"><div>%s</div><div>%s</div></div>`, heading(g.word(), g.Name), bound)
	if len(g.copies) == 0 {
		b.Add(`<span class="flow-note">gets nothing</span></div>`)
		return b.HTML()
	}
	b.Add(`<div class="flow-store">`)
	if g.shape == "log" {
		b.Add(cursors(g))
	} else {
		b.Add(copyGrid(r, g))
	}
	b.F(`%s</div>%s</div>`, backlogCurve(r, g), tally(g))
	return b.HTML()
}

// tally counts a group's copies by the state they ended in.
func tally(g *group) markup.HTML {
	var b markup.Builder
	counts := g.markCounts()
	for _, s := range marks {
		if counts[s] > 0 {
			b.F(`<li>%s<b>%s</b> %s%s</li>`, s.icon(), words.Count(counts[s]), stateWords[s],
				markup.If(s == duplicate && g.Handler.Idempotent, ", to no effect"))
		}
	}
	switch mean, p99 := words.Milliseconds(g.result.LatencyMS.Mean), words.Milliseconds(g.result.LatencyMS.P99); {
	case mean != p99:
		b.F(`<li class="flow-latency">latency <b>%s</b> mean, <b>%s</b>&nbsp;p99</li>`, mean, p99)
	case g.result.LatencyMS.Max > 0:
		b.F(`<li class="flow-latency">latency <b>%s</b></li>`, mean)
	}
	return markup.F(`<ul class="flow-tally">%s</ul>`, b.HTML())
}

func (g *group) markCounts() map[state]int {
	counts := map[state]int{}
	for _, c := range g.copies {
		counts[c.mark()]++
	}
	return counts
}

func workers(g *group) markup.HTML {
	all := g.result.Workers
	if len(all) == 0 {
		return `<div class="flow-workers flow-none"><span class="flow-note">no workers</span></div>`
	}
	icon, class, most := systemIcon, "flow-system", 1
	if g.Actor == "person" {
		icon, class = personIcon, "flow-person"
	}
	for _, w := range all {
		most = max(most, w.Deliveries)
	}
	var b markup.Builder
	row := func(number int, name string, deliveries int, share markup.HTML) {
		count := words.Count(deliveries)
		if deliveries == 0 {
			count = "idle"
		}
		b.F(`<li%s><i class="flow-wire"></i><div class="flow-box %s" data-node="%s">%s<span class="flow-who">%s</span>%s<b>%s</b></div></li>`,
			markup.If(deliveries == 0, ` class="flow-idle"`), class, workerNode(g.Name, number), icon, name, share, count)
	}
	for i, w := range all[:min(len(all), shownWorkers)] {
		row(i+1, g.workerName(i+1), w.Deliveries, bar(w.Deliveries, most))
	}
	if len(all) > shownWorkers {
		total := 0
		for _, w := range all[shownWorkers:] {
			total += w.Deliveries
		}
		row(shownWorkers+1, words.Count(len(all)-shownWorkers)+" more", total, "")
	}
	return markup.F(`<ul class="flow-workers" aria-label="Deliveries to each worker of %s">%s</ul>`, g.Name, b.HTML())
}

// workerName is a worker's number, and what else tells it from the others.
func (g *group) workerName(number int) string {
	name, w := fmt.Sprint(number), g.worker(number)
	switch n := len(w.partitions); {
	case w.mishap+g.worker(0).mishap != "":
		name += " · " + cmp.Or(w.mishap, g.worker(0).mishap)
	case n == 0 || len(g.topic.lengths) < 2:
	case n > 2:
		name += " · " + g.topic.partitionName(slices.Min(w.partitions)) + " +" + words.Count(n-1)
	default:
		name += " ·"
		for _, p := range slices.Sorted(slices.Values(w.partitions)) {
			name += " " + g.topic.partitionName(p)
		}
	}
	return name
}
