package figure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

const (
	shownLives = 12
	// shownAttempts bounds the bars of one row; a loop's further runs become one bar.
	shownAttempts = 120
	laneHeight    = 18
	rowPadding    = 7
)

var attemptWords = map[state]string{
	acked: "succeeded", failed: "failed", duplicate: "succeeded again", lost: "cut short", running: "still running",
}

// axis lays a span of time across the width of a row, in percent, so that the
// drawing stretches and its text does not.
type axis struct{ spanMS, stepMS float64 }

func newAxis(spanMS float64) axis {
	spanMS = max(spanMS, 1)
	steps := []float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 10e3, 15e3, 30e3, 60e3, 120e3, 300e3, 600e3, 1800e3, 3600e3, 3 * 3600e3, 6 * 3600e3}
	for _, step := range steps {
		if spanMS <= 5*step {
			return axis{spanMS, step}
		}
	}
	step := 24 * 3600e3
	for spanMS > 5*step {
		step *= 2
	}
	return axis{spanMS, step}
}

func (a axis) x(ms float64) float64 { return min(ms/a.spanMS, 1) * 100 }

func (a axis) eachTick(draw func(ms float64) markup.HTML) markup.HTML {
	var b markup.Builder
	for ms := 0.0; ms <= a.spanMS; ms += a.stepMS {
		b.Add(draw(ms))
	}
	return b.HTML()
}

// timeline draws a row for each message, with a bar for each run of the handler.
func timeline(r *run) markup.HTML {
	a := newAxis(r.endMS())
	grid := a.eachTick(func(ms float64) markup.HTML {
		return markup.F(`<line class="time-grid" x1="%.2f%%" x2="%.2f%%" y2="100%%"/>`, a.x(ms), a.x(ms))
	})
	labels := a.eachTick(func(ms float64) markup.HTML {
		if ms == 0 {
			return `<text y="13">0</text>`
		}
		return markup.F(`<text x="%.2f%%" y="13">%s</text>`, a.x(ms), words.Milliseconds(ms))
	})

	var b markup.Builder
	b.F(`<div class="time"><div class="time-row time-axis"><span>Message</span><svg height="20" aria-hidden="true">%s</svg><span>How it ended</span></div>`, labels)
	shown, all := lives(r, shownLives), 0
	for _, g := range r.groups {
		all += len(g.copies)
	}
	for i, l := range shown {
		if len(r.groups) > 1 && (i == 0 || shown[i-1].group != l.group) {
			b.F(`<b class="time-group">%s</b>`, l.group.Name)
		}
		b.F(`<div class="time-row"><span><b>%d</b> %s%s</span>`, l.message, markup.If(l.key != "", markup.F(`<code>%s</code> `, shorten(l.key))), l.trait())
		b.F(`<svg height="%d" aria-hidden="true">%s%s</svg>`, l.lanes*laneHeight+2*rowPadding, grid, l.draw(a))
		b.F(`<span>%s%s</span></div>`, l.mark().icon(), l.ending())
	}
	b.Add(incidents(r, a, grid))
	b.F(`</div><ul class="time-key">%s`, key(shown))
	if all > len(shown) {
		b.F(`<li>%d of %s shown, those in trouble first</li>`, len(shown), words.Count(all))
	}
	if r.cut {
		b.F(`<li>the run goes on to %s</li>`, words.Milliseconds(r.result.ElapsedMS))
	}
	b.Add(`</ul>`)
	return b.HTML()
}

// trait is what the scenario says is special about a message.
func (l *life) trait() string {
	handler := l.group.Handler
	times := handler.Time.Values
	switch {
	case slices.Contains(handler.Poison, l.message):
		return "poison"
	case handler.FailFirst[l.message] > 0:
		return "flaky"
	case handler.Time.Shape == "list" && len(times) > 1 && times[(l.message-1)%len(times)] > 2*slices.Min(times):
		return "slow"
	}
	return ""
}

func (c *messageCopy) ending() string {
	if c.runs == 0 {
		return stateWords[c.state] + ", never run"
	}
	phrases := []string{stateWords[c.mark()]}
	if c.runs > 1 || !c.overtaken {
		phrases = append(phrases, words.Plural(c.runs, "run"))
	}
	if c.overtaken {
		phrases = append(phrases, "out of order")
	}
	return strings.Join(phrases, ", ")
}

func (l *life) draw(a axis) markup.HTML {
	var b markup.Builder
	middle := rowPadding + laneHeight/2
	b.F(`<line class="time-wait" x1="%.2f%%" x2="%.2f%%" y1="%d" y2="%d"/>`, a.x(l.fromMS), a.x(l.untilMS), middle, middle)
	attempts := l.attempts
	if len(attempts) > shownAttempts {
		rest := attempts[shownAttempts]
		rest.untilMS = attempts[len(attempts)-1].fromMS
		attempts = append(attempts[:shownAttempts:shownAttempts], rest)
	}
	for _, try := range attempts {
		if try.outcome == running {
			try.untilMS = a.spanMS
		}
		// A run that takes no time still has to be seen.
		x, width := a.x(try.fromMS), max(a.x(try.untilMS)-a.x(try.fromMS), 0.6)
		y := rowPadding + try.lane*laneHeight + 1
		b.F(`<rect class="time-run is-%s" x="%.2f%%" y="%d" width="%.2f%%" height="%d" rx="2"><title>Worker %d, %s to %s: %s</title></rect>`,
			try.outcome, x, y, width, laneHeight-2, try.worker, words.Milliseconds(try.fromMS), words.Milliseconds(try.untilMS), attemptWords[try.outcome])
		if width > 7 {
			b.F(`<text class="time-worker" x="%.2f%%" dx="4" y="%d">w%d</text>`, x, y+12, try.worker)
		}
	}
	for _, at := range l.timeouts[:min(len(l.timeouts), shownAttempts)] {
		b.F(`<svg x="%.2f%%">%s</svg>`, a.x(at), timeoutMark)
	}
	// At the right edge the row's own label is mark enough.
	if l.settled && l.state != acked && a.x(l.untilMS) < 97 {
		b.F(`<svg x="%.2f%%" y="%d"><path class="time-end is-%s" d="M0 0%s"/></svg>`, a.x(l.untilMS), middle, l.state, shapes[l.state])
	}
	return b.HTML()
}

const timeoutMark markup.HTML = `<path class="time-out" d="M-3.5 1h7l-2.8 5v20h-1.4v-20z"/>`

// incidents draws a row for each of the scenario's events.
func incidents(r *run, a axis, grid markup.HTML) markup.HTML {
	var b markup.Builder
	for _, e := range r.scenario.Events[:min(len(r.scenario.Events), shownLives)] {
		from := float64(e.At) / 1e6
		if from > a.spanMS {
			continue
		}
		until, text := from, e.Group
		switch {
		case e.Worker > 0:
			text = fmt.Sprintf("worker %d", e.Worker)
		case e.Group == "":
			text = "broker"
		}
		text += " at " + words.Milliseconds(from)
		if e.For != nil {
			until += float64(*e.For) / 1e6
			text += " for " + words.Milliseconds(float64(*e.For)/1e6)
		} else if slices.Contains([]string{"crash", "stall", "outage"}, string(e.Kind)) {
			until = a.spanMS
		}
		b.F(`<div class="time-row time-incident"><span>%s</span><svg height="24" aria-hidden="true">%s`, string(e.Kind), grid)
		b.F(`<rect x="%.2f%%" y="9" width="%.2f%%" height="6"/></svg><span>%s</span></div>`, a.x(from), max(a.x(until)-a.x(from), 0.4), text)
	}
	return b.HTML()
}

// key explains the marks that these rows use.
func key(shown []*life) markup.HTML {
	var b markup.Builder
	entry := func(drawing markup.HTML, text string) {
		b.F(`<li><svg viewBox="0 0 16 12" aria-hidden="true">%s</svg>%s</li>`, drawing, text)
	}
	entry(`<line class="time-wait" x2="16" y1="6" y2="6"/>`, "waiting")
	for _, s := range []state{acked, failed, duplicate, lost, running} {
		if slices.ContainsFunc(shown, func(l *life) bool {
			return slices.ContainsFunc(l.attempts, func(a attempt) bool { return a.outcome == s })
		}) {
			entry(markup.F(`<rect class="time-run is-%s" x="1" y="1" width="14" height="10" rx="2"/>`, s), attemptWords[s])
		}
	}
	if slices.ContainsFunc(shown, func(l *life) bool { return len(l.timeouts) > 0 }) {
		entry(`<svg x="8">`+timeoutMark+`</svg>`, "timed out")
	}
	return b.HTML()
}
