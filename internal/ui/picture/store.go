package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// store draws what a group's box holds: its cursors over a shared log, or its own copies.
func (f flow) store(i int) markup.HTML {
	switch {
	case f.Layout.Groups[i].Shape == "log":
		return f.cursors(i)
	case f.summary:
		return f.endGrid(i)
	}
	return f.queue(i)
}

// endGrid draws one mark for each copy while they fit, and otherwise one for several.
func (f flow) endGrid(i int) markup.HTML {
	now, copies := &f.now.Groups[i], f.Result.Groups[i].Copies
	caption := words.Plural(copies, "copy")
	if f.Layout.Groups[i].Shape == "none" {
		caption += ", none stored"
	}
	var states []State
	for _, m := range now.All {
		states = append(states, EndState(m.Copy))
	}
	if states == nil {
		each, counts := (copies+99)/100, countsByEndState(now)
		for _, s := range EndStates {
			states = append(states, slices.Repeat([]State{s}, (counts[s]+each-1)/each)...)
		}
		caption += ", " + words.Count(each) + " per mark"
	}
	// The marks are drawn twice as large if no group needs more than one row of them.
	columns := 20
	if !slices.ContainsFunc(f.End.Groups, func(g replay.Group) bool { return g.Backlog()+g.Finished() > columns }) {
		columns /= 2
	}
	return markup.E("div", grid(states, columns, len(states)), note(caption))
}

// grid draws marks in rows, with one path for all the marks of a state. Slots beyond the marks get a faint dot.
func grid(states []State, columns, slots int) markup.HTML {
	paths := markup.Each(slices.Compact(slices.Sorted(slices.Values(states))), func(_ int, s State) markup.HTML {
		var path strings.Builder
		for i, own := range states {
			if own == s {
				fmt.Fprintf(&path, "M%d %d%s", i%columns*10+5, i/columns*10+5, shapes[s])
			}
		}
		return markup.F(`<path class="is-%s" d="%s"/>`, s, path.String())
	})
	var empty strings.Builder
	for i := len(states); i < slots; i++ {
		fmt.Fprintf(&empty, "M%d %dh.01", i%columns*10+5, i/columns*10+5)
	}
	paths += markup.If(empty.Len() > 0, markup.F(`<path class="flow-slot" d="%s"/>`, empty.String()))
	return markup.F(`<svg class="flow-copies" viewBox="0 0 %d %d" aria-hidden="true">%s</svg>`, columns*10, (slots+columns-1)/columns*10, paths)
}

func chip(s State, message int) markup.HTML {
	return markup.E("span.pg-chip.is-"+string(s), markup.A("data-message", message), s.Icon(), message)
}

// queue draws the oldest copies that a group holds, and the last that it settled.
func (f flow) queue(i int) markup.HTML {
	now := &f.now.Groups[i]
	row := func(label string, content markup.HTML, count int) markup.HTML {
		return markup.E("span", label) + content + markup.E("span", words.Count(count))
	}
	if !f.Detailed {
		return markup.E("div.pg-queue", row("holds", markup.E("span.pg-depth", Bar("pg-bar", now.Backlog(), f.Series[i].PeakBacklog)), now.Backlog()))
	}
	draw := func(_ int, m replay.Mark) markup.HTML { return chip(stateOf(m.Copy), m.Message) }
	return markup.E("div.pg-queue",
		row("holds", markup.E("span.pg-chips.pg-tray", markup.Each(now.Queue, draw)), now.Backlog()),
		row("ended", markup.E("span.pg-chips", markup.Each(now.Settled, draw)), now.Finished()))
}

// cursors draws a group's position in each partition, which is just before the first message that it has not settled.
func (f flow) cursors(i int) markup.HTML {
	count := f.Layout.Groups[i].Partitions
	partitions, longest := f.now.Groups[i].Partitions[:shownPartitions(count)], 0
	for _, p := range partitions {
		longest = max(longest, p.Length)
	}
	rows := markup.Each(partitions, func(n int, p replay.Partition) markup.HTML {
		strip := progressStrip(p, longest)
		if f.Detailed && !f.summary {
			strip = recordStrip(p)
		}
		return markup.E("span", logName(n+1, count)) + strip + markup.E("span", words.Count(p.Cursor), "/", words.Count(p.Length))
	})
	switch {
	case !f.summary:
		return markup.E("div.flow-logs.pg-cursors", rows) + morePartitions(count)
	case count > 1:
		return markup.E("div", markup.E("div.flow-logs", rows), note(words.Plural(count, "cursor"), ", no copies"))
	}
	return markup.E("div", markup.E("div.flow-logs", rows), note("a cursor, no copies"))
}

func progressStrip(p replay.Partition, longest int) markup.HTML {
	return markup.F(`<svg aria-hidden="true"><line class="flow-unread" x2="%.1f%%" y1="7" y2="7"/><line class="flow-read" x2="%.1[2]f%%" y1="7" y2="7"/>`+
		`<svg x="%.1[2]f%%"><path class="flow-cursor" d="M-4 0h8l-3.2 5v5h-1.6v-5z"/></svg></svg>`, Percent(p.Length, longest), Percent(p.Cursor, longest))
}

func recordStrip(p replay.Partition) markup.HTML {
	draw := func(_ int, m replay.Mark) markup.HTML {
		return markup.F(`<span data-message="%d" title="Message %[1]d">%s</span>`, m.Message, stateOf(m.Copy).Icon())
	}
	passed := p.Cursor - p.WindowStart
	return markup.E("span.pg-log", markup.Each(p.Window[:passed], draw), markup.E("i.pg-cursor"), markup.Each(p.Window[passed:], draw))
}

func shownPartitions(count int) int { return min(max(count, 1), replay.MaxPartitions) }

func morePartitions(count int) markup.HTML {
	rest := count - replay.MaxPartitions
	return markup.If(rest > 0, note("and ", words.Plural(rest, "more partition")))
}

// Bar draws a value as a share of the width, with the given class.
func Bar(class string, value, most int) markup.HTML {
	return markup.F(`<svg class="%s" aria-hidden="true"><rect width="%.1f%%" height="100%%"/></svg>`, class, Percent(value, most))
}

// Percent is 0 if the whole is.
func Percent(part, whole int) float64 { return float64(100*part) / float64(max(whole, 1)) }

// backlogCurve charts a group's backlog from the start of the run to its end.
func (f flow) backlogCurve(i int) markup.HTML {
	// All groups share one scale, on which a handful of messages in flight looks like no backlog.
	scale, s := 10, f.Series[i]
	for _, other := range f.Series {
		scale = max(scale, other.PeakBacklog)
	}
	var path strings.Builder
	for x, in := range s.Intervals {
		fmt.Fprintf(&path, "V%dH%d", 30-(in.Backlog*30+scale-1)/scale, x+1)
	}
	return markup.E("div",
		markup.F(`<svg class="flow-backlog" viewBox="0 0 %.2f 30" preserveAspectRatio="none" aria-hidden="true"><path d="M0 30%sV30z"/></svg>`, s.SpanMS/s.StepMS, path.String()),
		note("backlog up to ", words.Count(s.PeakBacklog)))
}
