package picture

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

const compactGroups = 3

// Compact draws a moment of a run in a narrow column: a mark for each message, the workers and the
// counts. It has a count if any of the runs beside it needs one, and keeps its size from one moment to the next.
func Compact(r *replay.Run, atMS float64, beside []*replay.Run) markup.HTML {
	f := flow{Run: r, now: r.At(atMS)}
	return markup.Each(f.now.Groups[:min(len(f.now.Groups), compactGroups)], func(i int, g replay.Group) markup.HTML {
		anyHas := func(count func(*result.Group) int) bool {
			return slices.ContainsFunc(beside, func(other *replay.Run) bool {
				return i < len(other.Result.Groups) && count(&other.Result.Groups[i]) > 0
			})
		}
		slowest := "none"
		if g.Succeeded {
			slowest = words.Milliseconds(g.SlowestMS)
		}
		return markup.E("div.side-group",
			markup.If(len(f.now.Groups) > 1, markup.E("b.side-name", r.Result.Groups[i].Name)),
			f.marks(i), f.compactWorkers(i),
			markup.E("ul.side-counts",
				bigCount(Acked, g.Copies[replay.Acked], "acked"),
				bigCount(Duplicate, g.Duplicates, "duplicates"),
				bigCount(Lost, g.Copies[replay.Lost], "lost"),
				markup.If(anyHas(func(end *result.Group) int { return end.DeadLettered }), bigCount(Dead, g.Copies[replay.DeadLettered], "dead letters")),
				bigCount(Waiting, g.Backlog(), "not done"),
				markup.If(anyHas(func(end *result.Group) int { return end.OutOfOrder }),
					markup.E("li.is-failed", markup.Class("side-zero", g.OutOfOrder == 0), markup.E("b", words.Count(g.OutOfOrder)), " ", markup.E("span", "out of order"))),
				markup.E("li", markup.Class("side-zero", !g.Succeeded), markup.E("b", slowest), " ", markup.E("span", "slowest"))))
	})
}

func bigCount(s State, n int, text string) markup.HTML {
	return markup.E("li.is-"+string(s), markup.Class("side-zero", n == 0), markup.E("b", words.Count(n)), " ", markup.E("span", s.Icon(), text))
}

// marks draws each copy in its own slot while they fit, and otherwise one mark for several.
func (f flow) marks(i int) markup.HTML {
	now, slots := &f.now.Groups[i], f.Result.Groups[i].Copies
	var states []State
	if f.Detailed && slots <= replay.MaxMarks {
		for _, m := range now.All {
			states = append(states, stateOf(m.Copy))
		}
	} else {
		each, counts := max((slots+99)/100, 1), countsByEndState(now)
		for _, s := range EndStates {
			states = append(states, slices.Repeat([]State{s}, (counts[s]+each-1)/each)...)
		}
		// Rounding each state up can add a mark for it.
		slots = slots/each + len(EndStates)
	}
	// The columns depend on what was published, so that every broker's marks have the same size.
	columns := min(max(f.Result.Published, 16), 20)
	if f.Result.Published > 60 {
		columns = 25
	}
	return grid(states, columns, max(slots, 1))
}

func (f flow) compactWorkers(i int) markup.HTML {
	const most = 6
	now, total := f.now.Groups[i].Workers, len(f.Result.Groups[i].Workers)
	workers := markup.Each(now[:min(len(now), most)], func(n int, w replay.Worker) markup.HTML {
		status := markup.E("span", "idle")
		switch trouble := troubleOf(w); {
		case trouble != "":
			status = fault(trouble)
		case w.Busy > 0:
			status = markup.E("span", Running.Icon(), markup.E("span.visually-hidden", "running"))
		case w.Starting:
			status = markup.E("span", "starting")
		case !w.Joined:
			status = markup.E("span", "off")
		}
		return markup.E("li", markup.Class("side-down", troubleOf(w) != "" || !w.Joined), actorIcon(f.Scenario.Groups[i].Actor), n+1, " ", status)
	})
	return markup.E("ul.side-workers", markup.A("aria-label", "Workers of "+f.Layout.Groups[i].Name), workers, markup.If(total > most, markup.E("li", "+", words.Count(total-most))))
}
