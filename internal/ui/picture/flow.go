package picture

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// flow draws each topic with what feeds it, its groups and their workers. It is
// HTML, with wires that the style sheet draws, so that it folds on a phone.
type flow struct {
	*replay.Run
	now replay.Snapshot
	// summary says that the boxes sum up the whole run, and not what they hold now.
	summary bool
}

// Summary draws a finished run: how each copy ended, and how the workers shared the work.
func Summary(r *replay.Run) markup.HTML { return flow{r, r.End, true}.draw() }

// Moment draws who holds what at one time. Each box keeps its size from one moment to the
// next, and names the part of the scenario that it stands for in data-edit.
func Moment(r *replay.Run, atMS float64) markup.HTML { return flow{r, r.At(atMS), false}.draw() }

const wire markup.HTML = `<i class="flow-wire"></i>`

func (f flow) draw() markup.HTML {
	topics := markup.Each(f.now.Topics, func(i int, _ replay.Topic) markup.HTML {
		return markup.E("div.flow", markup.A("data-broker", f.Layout.Topics[i].Broker),
			markup.E("div.flow-head", markup.E("div.flow-sources", f.sources(&f.Scenario.Topics[i])), wire, f.topic(i)),
			markup.E("div.flow-branches", f.branches(i)))
	})
	cut := len(f.now.Groups) < len(f.Scenario.Groups) || len(f.now.Topics) < len(f.Scenario.Topics)
	return topics + markup.If(cut, markup.E("p.flow-note", "Only the first ", replay.MaxGroups, " topics and groups are drawn."))
}

func heading(kind, name string) markup.HTML {
	return markup.E("span.flow-kind", kind) + markup.E("b.flow-name", name)
}

func note(content ...any) markup.HTML { return markup.E("span.flow-note", content...) }

func (f flow) edits(list string, i int) markup.Attr {
	return markup.A("data-edit", list+"-"+strconv.Itoa(i+1)).If(!f.summary)
}

// sources lists the producers, handlers and other topics that feed a topic.
func (f flow) sources(t *scenario.Topic) markup.HTML {
	const most = 6
	var all []markup.HTML
	for i, p := range f.Scenario.Producers {
		if p.Topic == t.Name {
			all = append(all, markup.E("div", f.edits("producers", i),
				heading(cmp.Or(p.Name, "producer"), words.Plural(p.Count, "message")), markup.If(p.Subject != "", markup.E("code", p.Subject))))
		}
	}
	other := func(kind, name string) { all = append(all, markup.E("div", heading(kind, name))) }
	for i := range f.Scenario.Groups {
		g := &f.Scenario.Groups[i]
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
	return markup.E("div.flow-box", markup.A("data-box", sourceBox(t.Name)), markup.Each(all, func(_ int, source markup.HTML) markup.HTML { return source }))
}

func (f flow) topic(i int) markup.HTML {
	layout, now, end := f.Layout.Topics[i], f.now.Topics[i], f.End.Topics[i]
	broker := f.Brokers.Get(layout.Broker)
	var b markup.Builder
	if layout.Log {
		b.E("div.flow-logs", markup.Each(now.Stored[:shownPartitions(layout.Partitions)], func(p, stored int) markup.HTML {
			return markup.F(`<span>%s</span><svg aria-hidden="true"><line class="flow-records" x2="%.1f%%" y1="5" y2="5"/></svg><span>%s</span>`,
				logName(p+1, layout.Partitions), Percent(stored, slices.Max(end.Stored[:])), words.Count(stored))
		}))
		b.Add(morePartitions(layout.Partitions) + markup.If(f.summary, note("stored once")))
	}
	b.Add(markup.If(!f.summary, note(words.Count(now.Published), " published")))
	// A line that the run will need is there from the start, so that the box does not grow.
	b.Add(markup.If(end.Unrouted > 0, note(Lost.Icon(), words.Count(now.Unrouted), " unrouted")))
	b.Add(markup.If(end.Refused > 0, note(Lost.Icon(), words.Count(now.Refused), " refused")))
	b.Add(markup.If(end.Deduplicated > 0, note(Duplicate.Icon(), words.Count(now.Deduplicated), " deduplicated")))
	return markup.E("div.flow-box.flow-topic", markup.A("data-box", topicBox(layout.Name)), f.edits("topics", i),
		markup.E("span.flow-broker", markup.Glyph(broker.Glyph), broker.Name), heading(topicKind(broker, &f.Scenario.Topics[i]), layout.Name), b.HTML())
}

// branches draws a topic's groups. Whatever is drawn in full beside another topic gets only a small box.
func (f flow) branches(topic int) markup.HTML {
	name := f.Scenario.Topics[topic].Name
	var b markup.Builder
	reference := func(kind, other string, bindings []scenario.Binding) {
		if slices.ContainsFunc(bindings, func(b scenario.Binding) bool { return b.Topic == name }) {
			b.E("div.flow-branch", wire, markup.E("div.flow-box.flow-group.flow-reference", heading(kind, other), f.filters(topic, bindings)))
		}
	}
	for i := range f.now.Groups {
		g := &f.Scenario.Groups[i]
		if g.Topic != name {
			reference("also fed from "+g.Topic, g.Name, g.Bindings)
			continue
		}
		idle := f.summary && f.Result.Groups[i].Copies == 0 || !f.summary && !f.now.Groups[i].Exists
		b.E("div.flow-branch", markup.Class("flow-idle", idle), wire, f.group(i, f.filters(topic, g.Bindings)), f.workers(i))
	}
	for i, other := range f.Scenario.Topics {
		reference(term(f.Brokers.Get(f.Layout.Topics[i].Broker), "topic"), other.Name, other.Bindings)
	}
	return b.HTML()
}

// filters writes the filters of the bindings to a topic, and strikes them out if the topic ignores them.
func (f flow) filters(topic int, bindings []scenario.Binding) markup.HTML {
	t, broker := &f.Scenario.Topics[topic], f.Brokers.Get(f.Layout.Topics[topic].Broker)
	var used, ignored markup.HTML
	for _, b := range bindings {
		_, native := b.Native["filter"]
		switch mode := routing(broker, t); {
		case b.Topic != t.Name || filterText(b) == "":
		// A headers exchange reads only a binding's arguments, and never its key.
		case broker.Settings["filter"] == nil || mode == "fanout" || mode == "headers" && !native:
			ignored += markup.E("code", filterText(b))
		default:
			used += markup.E("code", filterText(b))
		}
	}
	return used + markup.If(ignored != "", note("ignored here")+markup.E("s", ignored))
}

func (f flow) group(i int, filters markup.HTML) markup.HTML {
	layout, now := &f.Layout.Groups[i], &f.now.Groups[i]
	kind := term(f.Brokers.Get(layout.Broker), "group")
	var body markup.HTML
	switch {
	case f.summary && f.Result.Groups[i].Copies == 0:
		body = note("gets nothing")
	case f.summary:
		body = markup.E("div.flow-store", f.store(i), f.backlogCurve(i)) + f.endCounts(i)
	case !now.Exists:
		kind, body = kind+", does not exist now", f.store(i)+f.currentCounts(i)
	default:
		kind += map[string]string{"log": ", a cursor", "queue": ", own copies", "none": ", stores nothing"}[layout.Shape]
		body = f.store(i) + f.currentCounts(i)
	}
	if client := f.Brokers.Client(layout.Client); client != nil {
		kind += ", read with " + client.Name
	}
	return markup.E("div.flow-box.flow-group", markup.A("data-box", groupBox(layout.Name)), f.edits("groups", i),
		markup.E("div.flow-title", markup.E("div", heading(kind, layout.Name)), markup.E("div", markup.If(!f.summary, groupTrouble(now)), filters)), body)
}

func fault(text string) markup.HTML { return markup.E("em.flow-fault", text) }

func groupTrouble(g *replay.Group) markup.HTML {
	return markup.If(g.Outage, fault("outage ")) + markup.If(g.Degraded, fault("degraded ")) + markup.If(g.Deploying, fault("deploying "))
}

func countItem(s State, n int, text string) markup.HTML {
	return markup.E("li", s.Icon(), markup.E("b", words.Count(n)), " ", text)
}

func countsByEndState(g *replay.Group) map[State]int {
	return map[State]int{
		Acked: g.Copies[replay.Acked] - g.HandledAgain, Duplicate: g.HandledAgain,
		Dead: g.Copies[replay.DeadLettered], Lost: g.Copies[replay.Lost], Waiting: g.Backlog(),
	}
}

// endCounts counts a group's copies by the state in which they ended.
func (f flow) endCounts(i int) markup.HTML {
	counts, latency := countsByEndState(&f.now.Groups[i]), f.Result.Groups[i].LatencyMS
	items := markup.Each(EndStates, func(_ int, s State) markup.HTML {
		text := s.Ending()
		if s == Duplicate && f.Scenario.Groups[i].Handler.Idempotent {
			text += ", to no effect"
		}
		return markup.If(counts[s] > 0, countItem(s, counts[s], text))
	})
	switch mean, p99 := words.Milliseconds(latency.Mean), words.Milliseconds(latency.P99); {
	case !f.Result.Groups[i].HasSuccess():
		items += `<li class="flow-latency">latency <b>none</b></li>`
	case mean != p99:
		items += markup.F(`<li class="flow-latency">latency <b>%s</b> mean, <b>%s</b>&nbsp;p99</li>`, mean, p99)
	case latency.Max > 0:
		items += markup.F(`<li class="flow-latency">latency <b>%s</b></li>`, mean)
	}
	return markup.E("ul.flow-tally", items)
}

// currentCounts has a line for each state that the run will reach.
func (f flow) currentCounts(i int) markup.HTML {
	now, end := &f.now.Groups[i], &f.Result.Groups[i]
	item := func(s State, n int, text string, reached bool) markup.HTML {
		return markup.If(reached || n > 0, countItem(s, n, text))
	}
	return markup.E("ul.pg-tally",
		item(Waiting, now.Copies[replay.Ready]+now.Copies[replay.Parked], "waiting", true),
		item(Running, now.Copies[replay.InFlight], "in flight", true),
		item(Acked, now.Copies[replay.Acked], "acked", true),
		item(Failed, now.Copies[replay.Retrying], "to retry", end.Failures+end.Timeouts > 0 || end.Deliveries > end.Copies),
		item(Duplicate, now.Duplicates, "duplicates", end.Duplicates > 0),
		item(Dead, now.Copies[replay.DeadLettered], "dead-lettered", end.DeadLettered > 0),
		item(Lost, now.Copies[replay.Lost], "lost", end.Lost > 0))
}
