package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

const (
	shownRows  = 12
	laneHeight = 18
	rowPadding = 7

	timeoutMark markup.HTML = `<path class="time-out" d="M-3.5 1h7l-2.8 5v20h-1.4v-20z"/>`
)

var outcomes = [...]struct {
	state State
	words string
}{
	replay.Succeeded: {Acked, "succeeded"}, replay.Failed: {Failed, "failed"}, replay.SucceededAgain: {Duplicate, "succeeded again"},
	replay.Interrupted: {Lost, "interrupted"}, replay.Unfinished: {Running, "still running"},
}

// Axis lays a span of time across a drawing. Positions are in percent, so the drawing stretches and its text does not.
type Axis struct{ FromMS, SpanMS float64 }

// X is the position of a time.
func (a Axis) X(ms float64) float64 { return min((ms-a.FromMS)/a.SpanMS, 1) * 100 }

// Ticks joins what draw returns for each round time, counted from the start of the axis.
func (a Axis) Ticks(draw func(x float64, label string) markup.HTML) markup.HTML {
	ticks := draw(0, "0")
	step := replay.RoundStep(a.SpanMS, 5)
	for ms := step; ms <= a.SpanMS; ms += step {
		ticks += draw(a.X(a.FromMS+ms), words.Milliseconds(ms))
	}
	return ticks
}

type timeline struct {
	*replay.Run
	Axis
}

// Timeline draws a row for each of the most troubled copies, with a bar for each
// run of the handler, and then a row for each of the scenario's events.
func Timeline(r *replay.Run, histories []*replay.History) markup.HTML {
	total := 0
	for _, g := range r.Result.Groups {
		total += g.Copies
	}
	return timeline{r, Axis{0, max(r.Result.ElapsedMS, 1)}}.draw(histories, total, eventsUntil(r, r.Result.ElapsedMS))
}

// MessageTimeline draws the copies of one message over its own span of the run, so that a short life in a long run can be seen.
func MessageTimeline(r *replay.Run, histories []*replay.History, fromMS, untilMS float64) markup.HTML {
	return timeline{r, Axis{fromMS, max(untilMS-fromMS, 1)}}.draw(histories, len(histories), nil)
}

func (t timeline) draw(histories []*replay.History, total int, events []scenario.Event) markup.HTML {
	shown := t.mostTroubled(histories)
	var rows markup.Builder
	labels := t.Ticks(func(x float64, label string) markup.HTML {
		return markup.F(`<text x="%.2f%%" y="13">%s</text>`, x, label)
	})
	rows.E("div.time-row.time-axis", markup.E("span", "Message"), markup.E("svg", markup.A("height", 20), decorative, labels), markup.E("span", "How it ended"))
	for i, h := range shown {
		if len(t.Scenario.Groups) > 1 && (i == 0 || shown[i-1].Group != h.Group) {
			rows.E("b.time-group", h.Group)
		}
		rows.E("div.time-row",
			markup.E("span", markup.E("b", h.Message), " ", markup.If(h.Key != "", markup.E("code", shorten(h.Key))+" "), t.trait(h), t.recipient(h)),
			t.strip(h.Lanes*laneHeight+2*rowPadding, t.attempts(h)),
			markup.E("span", EndState(h.Copy).Icon(), ending(h)))
	}
	rows.Add(markup.Each(events, t.eventRow))
	return markup.E("div.time", rows.HTML()) + markup.E("ul.time-key", legend(shown),
		markup.If(total > len(shown), markup.E("li", len(shown), " of ", words.Count(total), " copies shown, those with problems first")))
}

// mostTroubled picks the rows to show, and orders them by group and then by message.
func (t timeline) mostTroubled(histories []*replay.History) []*replay.History {
	shown := slices.Clone(histories)
	slices.SortStableFunc(shown, func(a, b *replay.History) int { return cmp.Compare(min(b.Trouble(), 2), min(a.Trouble(), 2)) })
	shown = shown[:min(len(shown), shownRows)]
	slices.SortFunc(shown, func(a, b *replay.History) int {
		return cmp.Or(t.GroupIndex(a.Group)-t.GroupIndex(b.Group), a.Message-b.Message, slices.Index(histories, a)-slices.Index(histories, b))
	})
	return shown
}

func (t timeline) strip(height int, drawing markup.HTML) markup.HTML {
	return markup.E("svg", markup.A("height", height), decorative, t.Ticks(func(x float64, _ string) markup.HTML {
		return markup.F(`<line class="time-grid" x1="%.2f%%" x2="%.2[1]f%%" y2="100%%"/>`, x)
	}), drawing)
}

// trait is what the scenario says is special about a message.
func (t timeline) trait(h *replay.History) string {
	handler := t.Scenario.Groups[t.GroupIndex(h.Group)].Handler
	times := handler.Time.Values
	switch {
	case slices.Contains(handler.Poison, h.Message):
		return "poison"
	case handler.FailFirst[h.Message] > 0:
		return "flaky"
	case handler.Time.Shape == "list" && len(times) > 1 && times[(h.Message-1)%len(times)] > 2*slices.Min(times):
		return "slow"
	}
	return ""
}

// recipient names the worker where a broker gives each worker its own copy, so that those rows can be told apart.
func (t timeline) recipient(h *replay.History) string {
	i := t.GroupIndex(h.Group)
	if t.Layout.Groups[i].Shape != "none" || t.Result.Groups[i].Copies <= t.Result.Published {
		return ""
	}
	return fmt.Sprintf(" · worker %d's copy", h.Sibling+1)
}

func ending(h *replay.History) string {
	phrases := []string{EndState(h.Copy).Ending()}
	if h.Runs == 0 {
		phrases = append(phrases, "never run")
	} else if h.Runs > 1 || !h.Overtaken {
		phrases = append(phrases, words.Plural(h.Runs, "run"))
	}
	if h.Overtaken {
		phrases = append(phrases, "out of order")
	}
	return strings.Join(phrases, ", ")
}

func (t timeline) attempts(h *replay.History) markup.HTML {
	const middle = rowPadding + laneHeight/2
	endMS, settledX := t.FromMS+t.Axis.SpanMS, 100.0
	if h.Status.Settled() {
		settledX = t.X(h.UntilMS)
	}
	var b markup.Builder
	b.F(`<line class="time-wait" x1="%.2f%%" x2="%.2f%%" y1="%d" y2="%[3]d"/>`, t.X(h.FromMS), settledX, middle)
	for _, a := range h.Attempts {
		if a.Outcome == replay.Unfinished {
			a.UntilMS = endMS
		}
		// A run that takes no time still has to be seen.
		x, width := t.X(a.FromMS), max(t.X(a.UntilMS)-t.X(a.FromMS), 0.6)
		y, outcome := rowPadding+a.Lane*laneHeight+1, outcomes[a.Outcome]
		b.F(`<rect class="time-run is-%s" x="%.2f%%" y="%d" width="%.2f%%" height="%d" rx="2"><title>Worker %d, %s to %s: %s</title></rect>`,
			outcome.state, x, y, width, laneHeight-2, a.Worker, words.Milliseconds(a.FromMS-t.FromMS), words.Milliseconds(a.UntilMS-t.FromMS), outcome.words)
		if width > 7 {
			b.F(`<text class="time-worker" x="%.2f%%" dx="4" y="%d">w%d</text>`, x, y+12, a.Worker)
		}
	}
	for _, at := range h.Timeouts {
		b.F(`<svg x="%.2f%%">%s</svg>`, t.X(at), timeoutMark)
	}
	// At the right edge, the row's own label already says how the copy ended.
	if s := EndState(h.Copy); (s == Dead || s == Lost) && settledX < 97 {
		b.F(`<svg x="%.2f%%" y="%d"><path class="time-end is-%s" d="M0 0%s"/></svg>`, settledX, middle, s, shapes[s])
	}
	return b.HTML()
}

func (t timeline) eventRow(_ int, e scenario.Event) markup.HTML {
	from, until := eventSpan(e, t.Axis.SpanMS)
	bar := markup.F(`<rect x="%.2f%%" y="9" width="%.2f%%" height="6"/>`, t.X(from), max(t.X(until)-t.X(from), 0.4))
	return markup.E("div.time-row.time-incident", markup.E("span", EventName(e)), t.strip(24, bar), markup.E("span", EventTarget(e), " ", eventTime(e)))
}

// legend explains the marks that these rows use.
func legend(shown []*replay.History) markup.HTML {
	entry := func(drawing markup.HTML, text string) markup.HTML {
		return markup.E("li", markup.E("svg", markup.A("viewBox", "0 0 16 12"), decorative, drawing), text)
	}
	entries := entry(`<line class="time-wait" x2="16" y1="6" y2="6"/>`, "waiting")
	for _, o := range []replay.Outcome{replay.Succeeded, replay.Failed, replay.SucceededAgain, replay.Interrupted, replay.Unfinished} {
		if slices.ContainsFunc(shown, func(h *replay.History) bool {
			return slices.ContainsFunc(h.Attempts, func(a replay.Attempt) bool { return a.Outcome == o })
		}) {
			entries += entry(markup.F(`<rect class="time-run is-%s" x="1" y="1" width="14" height="10" rx="2"/>`, outcomes[o].state), outcomes[o].words)
		}
	}
	timedOut := slices.ContainsFunc(shown, func(h *replay.History) bool { return len(h.Timeouts) > 0 })
	return entries + markup.If(timedOut, entry(markup.E("svg", markup.A("x", 8), timeoutMark), "timed out"))
}
