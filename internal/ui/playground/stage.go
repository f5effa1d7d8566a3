package playground

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

// stage draws a moment with the boxes and wires of the demos' flow view. A box
// names its form in data-edit, and keeps its size from one moment to the next.
type stage struct {
	brokers *catalog.Catalog
	*recording
	now moment
}

func sourceNode(topic string) string { return "source " + topic }
func topicNode(name string) string   { return "topic " + name }
func groupNode(name string) string   { return "group " + name }

func workerNode(group string, number int) string {
	return "worker " + strconv.Itoa(min(number, shownWorkers+1)) + " " + group
}

func heading(kind, name string) markup.HTML {
	return markup.F(`<span class="flow-kind">%s</span><b class="flow-name">%s</b>`, kind, name)
}

func (s stage) draw() markup.HTML {
	var b markup.Builder
	topics := s.scenario.Topics[:min(len(s.scenario.Topics), shownGroups)]
	for i, t := range topics {
		b.F(`<div class="flow" data-broker="%s"><div class="flow-head"><div class="flow-sources">%s</div>%s</div><div class="flow-branches">%s</div></div>`,
			s.layout.Topics[i].Broker, s.sources(t), s.topic(i), s.branches(t.Name))
	}
	if len(s.now.groups) < len(s.scenario.Groups) || len(topics) < len(s.scenario.Topics) {
		b.F(`<p class="flow-note">Only the first %d topics and groups are drawn. The figures below have them all.</p>`, shownGroups)
	}
	return b.HTML()
}

// sources lists what feeds a topic.
func (s stage) sources(t scenario.Topic) markup.HTML {
	const most = 4
	var all []markup.HTML
	for i, p := range s.scenario.Producers {
		if p.Topic == t.Name {
			all = append(all, markup.F(`<div data-edit="producers-%d">%s%s</div>`, i+1,
				heading(cmp.Or(p.Name, "producer"), words.Plural(p.Count, "message")), markup.If(p.Subject != "", markup.F(`<code>%s</code>`, p.Subject))))
		}
	}
	other := func(kind, name string) { all = append(all, markup.F(`<div>%s</div>`, heading(kind, name))) }
	for i := range s.scenario.Groups {
		g := &s.scenario.Groups[i]
		if g.Handler.Publish == t.Name {
			other("published by", g.Name)
		}
		if g.DeadLetter != nil && g.DeadLetter.Topic == t.Name {
			other("dead letters of", g.Name)
		}
	}
	for _, binding := range t.Bindings {
		other("forwarded from", binding.Topic)
	}
	if rest := len(all) - most; rest > 0 {
		all = all[:most]
		other("and", words.Count(rest)+" more")
	} else if all == nil {
		other("producer", "none")
	}
	var b markup.Builder
	for _, source := range all {
		b.Add(source)
	}
	return markup.F(`<div class="flow-box" data-node="%s">%s</div>`, sourceNode(t.Name), b.HTML())
}

func (s stage) topic(i int) markup.HTML {
	layout := s.layout.Topics[i]
	broker, counts := s.brokers.Get(layout.Broker), s.now.topics[layout.Name]
	var b markup.Builder
	b.F(`<i class="flow-wire"></i><div class="flow-box flow-topic" data-node="%s" data-edit="topics-%d">`, topicNode(layout.Name), i+1)
	b.F(`<span class="flow-broker">%s%s</span>%s`, markup.Glyph(broker.Glyph), broker.Name, heading(figure.Term(broker, "topic"), layout.Name))
	if layout.Log {
		b.Add(`<div class="flow-logs">`)
		longest := max(slices.Max(counts.lengths[:]), 8)
		for p, length := range counts.lengths[:shown(layout.Partitions)] {
			b.F(`<span>%s</span><svg aria-hidden="true"><line class="flow-records" x2="%.1f%%" y1="5" y2="5"/></svg><span>%s</span>`,
				logName(p+1, layout.Partitions), percent(length, longest), words.Count(length))
		}
		b.F(`</div>%s`, morePartitions(layout.Partitions))
	}
	b.F(`<span class="flow-note">%s published</span>`, words.Count(counts.published))
	if s.result.Unrouted > 0 {
		b.F(`<span class="flow-note">%s%s unrouted</span>`, figure.Icon("lost"), words.Count(counts.unrouted))
	}
	if s.result.Refused+s.result.Deduplicated > 0 {
		b.F(`<span class="flow-note">%s%s turned away</span>`, figure.Icon("lost"), words.Count(counts.turnedAway))
	}
	return b.HTML() + `</div>`
}

func (s stage) branches(topic string) markup.HTML {
	var b markup.Builder
	reference := func(name, kind string, bindings []scenario.Binding) {
		if slices.ContainsFunc(bindings, func(b scenario.Binding) bool { return b.Topic == topic }) {
			b.F(`<div class="flow-branch"><i class="flow-wire"></i><div class="flow-box flow-group flow-reference">%s%s</div></div>`,
				heading(kind, name), figure.Filters(bindings, topic))
		}
	}
	for i := range s.now.groups {
		if g := &s.scenario.Groups[i]; g.Topic == topic {
			b.F(`<div class="flow-branch%s">%s%s</div>`, markup.If(!s.now.groups[i].exists, " flow-idle"), s.group(i), s.workers(i))
		} else {
			reference(g.Name, "also fed from "+g.Topic, g.Bindings)
		}
	}
	for _, other := range s.scenario.Topics {
		reference(other.Name, "forwards to", other.Bindings)
	}
	return b.HTML()
}

func (s stage) group(i int) markup.HTML {
	g, layout, now := &s.scenario.Groups[i], s.layout.Groups[i], &s.now.groups[i]
	kind := figure.Term(s.brokers.Get(layout.Broker), "group")
	switch {
	case !now.exists:
		kind += ", not there now"
	case layout.Shape == "log":
		kind += ", a cursor"
	case layout.Shape == "queue":
		kind += ", own copies"
	default:
		kind += ", stores nothing"
	}
	store := s.queue(i)
	if layout.Shape == "log" {
		store = s.cursors(i)
	}
	return markup.F(`<i class="flow-wire"></i><div class="flow-box flow-group" data-node="%s" data-edit="groups-%d">`+
		`<div class="flow-title"><div>%s</div><div>%s%s</div></div>%s%s</div>`, groupNode(g.Name), i+1,
		heading(kind, g.Name), markup.If(now.outage, `<em class="pg-fault">outage</em>`), figure.Filters(g.Bindings, g.Topic), store, s.tally(i))
}

// tally has a line for each state that the run will reach.
func (s stage) tally(i int) markup.HTML {
	now, end := &s.now.groups[i], &s.result.Groups[i]
	var b markup.Builder
	for _, row := range []struct {
		state, words string
		count        int
		shown        bool
	}{
		{"waiting", "waiting", now.at[waiting] + now.at[parked], true},
		{"running", "in flight", now.at[inFlight], true},
		{"acked", "acked", now.at[acked], true},
		{"failed", "to retry", now.at[returning], end.Failures+end.Timeouts > 0 || end.Deliveries > end.Copies},
		{"duplicate", "duplicates", now.duplicates, end.Duplicates > 0},
		{"dead", "dead-lettered", now.at[deadLettered], end.DeadLettered > 0},
		{"lost", "lost", now.at[lost], end.Lost > 0},
	} {
		if row.shown || row.count > 0 {
			b.F(`<li>%s<b>%s</b> %s</li>`, figure.Icon(row.state), words.Count(row.count), row.words)
		}
	}
	return markup.F(`<ul class="pg-tally">%s</ul>`, b.HTML())
}

func (s stage) workers(i int) markup.HTML {
	g, now, all := &s.scenario.Groups[i], &s.now.groups[i], len(s.result.Groups[i].Workers)
	if all == 0 {
		return `<div class="flow-workers flow-none"><span class="flow-note">no workers</span></div>`
	}
	var b markup.Builder
	for n, w := range now.workers {
		name, fault := strconv.Itoa(n+1), w.fault()
		if n == shownWorkers {
			name, fault = words.Count(all-shownWorkers)+" more", ""
		} else if s.layout.Groups[i].Partitions > 1 {
			name += owned(now, n+1)
		}
		b.F(`<li%s><i class="flow-wire"></i><div class="flow-box%s" data-node="%s">%s<span class="flow-who">%s</span>`,
			markup.If(!w.joined || fault != "", ` class="flow-idle"`), markup.If(g.Actor == "person", " flow-person"),
			workerNode(g.Name, n+1), figure.ActorIcon(g.Actor), name)
		b.F(`<span class="pg-hands">%s%s</span></div></li>`, markup.If(fault != "", markup.F(`<em class="pg-fault">%s</em>`, fault)), w.hands(fault != ""))
	}
	return markup.F(`<ul class="flow-workers" aria-label="Workers of %s">%s</ul>`, g.Name, b.HTML())
}

func owned(g *groupMoment, worker int) string {
	var names []string
	for i, p := range g.partitions {
		if p.owner == worker {
			names = append(names, partitionName(i+1))
		}
	}
	if len(names) > 2 {
		names = []string{names[0], "…"}
	}
	if names == nil {
		return ""
	}
	return " · " + strings.Join(names, " ")
}

func (w worker) fault() string {
	switch {
	case w.crashed:
		return "crashed"
	case w.stalled:
		return "stalled"
	case w.evicted:
		return "put out"
	}
	return ""
}

// hands draws what a worker runs, and counts what waits in its buffer.
func (w worker) hands(faulty bool) markup.HTML {
	var b markup.Builder
	switch {
	case w.busy > 0 && w.busy <= 2 && len(w.running) == w.busy:
		for _, message := range w.running {
			b.Add(chip(mark{message: message, state: "running"}))
		}
	case w.busy > 0:
		b.F(`<span>%s%s running</span>`, figure.Icon("running"), words.Count(w.busy))
	case w.buffered > 0 || faulty:
	case w.joined:
		b.Add(`<span>idle</span>`)
	default:
		b.Add(`<span>off</span>`)
	}
	if w.buffered > 0 {
		b.F(`<span title="Waiting in this worker's buffer">+%s</span>`, words.Count(w.buffered))
	}
	return b.HTML()
}
