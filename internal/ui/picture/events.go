package picture

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// markedEvents is how many of a scenario's events are marked on a chart or a timeline.
const markedEvents = 12

// EventName is an event's kind in words, such as "add partitions".
func EventName(e scenario.Event) string {
	return strings.ReplaceAll(strings.TrimSuffix(string(e.Kind), "_node"), "_", " ")
}

// EventTarget says what an event happens to, such as "billing/2".
func EventTarget(e scenario.Event) string {
	switch {
	case e.Worker > 0:
		return e.Group + "/" + strconv.Itoa(e.Worker)
	case e.Producer > 0:
		return "of producer " + strconv.Itoa(e.Producer)
	case len(e.Nodes) > 0:
		return nodeList(e.Nodes)
	}
	return cmp.Or(e.Group, e.Topic, "broker")
}

// eventSpan returns when an event starts and ends. One that takes no time ends as it starts.
func eventSpan(e scenario.Event, endMS float64) (fromMS, untilMS float64) {
	fromMS = float64(e.At) / 1e6
	switch {
	case e.For != nil:
		return fromMS, min(fromMS+float64(*e.For)/1e6, endMS)
	case e.Kind.Rule().TakesFor && e.Kind != scenario.Scale && e.Kind != scenario.Restart:
		return fromMS, endMS
	}
	return fromMS, fromMS
}

func eventTime(e scenario.Event) string {
	text := "at " + words.Milliseconds(float64(e.At)/1e6)
	if e.For != nil {
		text += " for " + words.Milliseconds(float64(*e.For)/1e6)
	}
	return text
}

// eventsUntil lists the first events of a run, in order of time.
func eventsUntil(r *replay.Run, endMS float64) []scenario.Event {
	events := slices.DeleteFunc(slices.Clone(r.Scenario.Events), func(e scenario.Event) bool { return float64(e.At)/1e6 > endMS })
	slices.SortStableFunc(events, func(a, b scenario.Event) int { return cmp.Compare(a.At, b.At) })
	return events[:min(len(events), markedEvents)]
}

// eventMarks shades each event's span on a chart, under the letter that EventKey explains.
func eventMarks(r *replay.Run) markup.HTML {
	axis := Axis{SpanMS: r.SpanMS}
	return markup.Each(eventsUntil(r, r.SpanMS), func(i int, e scenario.Event) markup.HTML {
		from, until := eventSpan(e, r.SpanMS)
		return markup.F(`<svg class="chart-event" x="%.2f%%"><rect width="%.2f%%" height="100%%"/><line y2="100%%"/><text y="-3">%s</text></svg>`,
			axis.X(from), axis.X(until)-axis.X(from), eventLetter(i))
	})
}

func eventLetter(i int) string { return string(rune('A' + i)) }

// EventKey lists the events that the charts mark. If seek is true, each is a button that moves the playhead.
func EventKey(r *replay.Run, seek bool) markup.HTML {
	items := markup.Each(eventsUntil(r, r.SpanMS), func(i int, e scenario.Event) markup.HTML {
		text := markup.F("<b>%s</b> %s %s %s", eventLetter(i), EventName(e), EventTarget(e), eventTime(e))
		if seek {
			text = markup.E("button.quiet", markup.A("type", "button"), markup.A("data-seek", float64(e.At)/1e6), markup.A("title", "Move the playhead here"), text)
		}
		return markup.E("li", text)
	})
	return markup.If(items != "", markup.E("ul.chart-events", markup.A("aria-label", "Events"), items))
}
