package picture

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Steps lists all that happened to a message. Each time is a button that moves the playhead.
func Steps(r *replay.Run, j *replay.Journey) markup.HTML { return steps(r, j, j.Steps, r.SpanMS) }

// SendSteps lists what happened between a message's producer and the nodes, and fades what comes after a moment.
func SendSteps(r *replay.Run, j *replay.Journey, atMS float64) markup.HTML {
	if len(j.Steps) == 0 {
		return NoSuchMessage(j.Message)
	}
	return steps(r, j, slices.DeleteFunc(slices.Clone(j.Steps), func(e result.Event) bool { return e.Copy > 0 }), atMS)
}

// NoSuchMessage stands in for the steps of a message that was never published.
func NoSuchMessage(message int) markup.HTML {
	return markup.E("p.flow-note", "This run has no message ", words.Count(message), ".")
}

func steps(r *replay.Run, j *replay.Journey, events []result.Event, atMS float64) markup.HTML {
	return markup.E("ol.journey", markup.A("aria-label", "The life of message "+words.Count(j.Message)), markup.Each(events, func(i int, e result.Event) markup.HTML {
		state, text := describeStep(r, &e)
		gap := markup.If(j.Skipped > 0 && len(events) == len(j.Steps) && i == j.SkippedAt, markup.F(`<li><span></span><span>… %s …</span></li>`, words.Plural(j.Skipped, "more event")))
		return gap + markup.E("li", markup.Class("journey-later", e.AtMS > atMS), markup.Class("journey-fault", e.Kind == result.NodeChange || e.Kind == result.Leader),
			markup.F(`<button type="button" class="quiet" data-seek="%v" title="Move the playhead here">%s</button>`, e.AtMS, Instant(e.AtMS)),
			markup.E("span", state.Icon(), markup.If(len(r.Result.Groups) > 1 && e.Group != "", markup.E("b", e.Group)+" "), text))
	}))
}

// describeStep words an event as it concerns one message. An event of its log is about many.
func describeStep(r *replay.Run, e *result.Event) (State, string) {
	state, text := Describe(r, e)
	switch e.Kind {
	case result.Publish:
		if e.Key != "" {
			text += ", with key " + e.Key
		}
	case result.Replicate:
		return Running, "copied to node " + words.Count(e.Node)
	case result.Commit:
		return Acked, "committed: groups may read it"
	case result.Truncate:
		return Lost, "removed from the log" + cause(e)
	}
	return state, text
}

// FollowedIcon is the mark that Cluster puts over the record of the message that is followed.
func FollowedIcon() markup.HTML {
	return markup.E("svg.sim-icon", markup.A("viewBox", "-5 -2 10 10"), decorative, followedMark)
}
