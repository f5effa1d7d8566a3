package playground

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

const (
	// A message in a loop has thousands of events. The list has the first and the last of them.
	firstSteps = 60
	lastSteps  = 10
	// A life of more than drawnEvents has no timeline.
	drawnEvents = 10_000
)

// notable has the first message to meet each kind of trouble, and the slowest.
type notable struct {
	repeated, lost, dead, retried, slowest int
	slowestMS                              float64
}

func (n *notable) observe(e *result.Event) {
	switch {
	case e.Duplicate:
		n.repeated = cmp.Or(n.repeated, e.Message)
	case e.Kind == "lose":
		n.lost = cmp.Or(n.lost, e.Message)
	case e.Kind == "dead-letter":
		n.dead = cmp.Or(n.dead, e.Message)
	case e.Attempt > 1:
		n.retried = cmp.Or(n.retried, e.Message)
	}
	if e.LatencyMS > n.slowestMS {
		n.slowest, n.slowestMS = e.Message, e.LatencyMS
	}
}

func (n *notable) first() int { return cmp.Or(n.repeated, n.lost, n.dead, n.retried, n.slowest, 1) }

func (n *notable) draw() markup.HTML {
	var b markup.Builder
	for _, pick := range []struct {
		state, words string
		message      int
	}{
		{"duplicate", "First duplicate", n.repeated}, {"lost", "First lost", n.lost}, {"dead", "First dead letter", n.dead},
		{"failed", "First retried", n.retried}, {"waiting", "Slowest", n.slowest},
	} {
		if pick.message > 0 {
			b.F(`<button type="button" class="quiet" data-message="%d">%s%s</button>`, pick.message, figure.Icon(pick.state), pick.words)
		}
	}
	return b.HTML()
}

// LifeRequest asks for all that happened to one message.
type LifeRequest struct {
	Source  string `json:"source"`
	Message int    `json:"message"`
}

// life gathers one message's events, and numbers its copies from 1 in each group.
type life struct {
	message int
	count   int
	events  []result.Event
	last    [lastSteps]result.Event
	copies  map[string]map[int]int
}

func (l *life) observe(e *result.Event) {
	if e.Message != l.message {
		return
	}
	own := *e
	if l.last[l.count%lastSteps], l.count = own, l.count+1; l.count > drawnEvents {
		return
	}
	if e.Copy > 0 {
		if l.copies[e.Group] == nil {
			l.copies[e.Group] = map[int]int{}
		}
		numbers := l.copies[e.Group]
		own.Copy = cmp.Or(numbers[e.Copy], len(numbers)+1)
		numbers[e.Copy] = own.Copy
	}
	l.events = append(l.events, own)
}

// Life draws a message's whole life. A run that kept no trace is made again for it.
func (s *Session) Life(request LifeRequest) (Parts, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	l := &life{message: request.Message, copies: map[string]map[int]int{}}
	switch {
	case request.Message < 1:
		return Parts{"life": `<p class="flow-note">Pick a message by its number.</p>`}, nil
	case r.stills != nil && request.Message <= r.result.Published:
		if _, err := simulator.Run(s.Brokers, r.scenario, simulator.Options{Observe: l.observe, Progress: s.Progress}); err != nil {
			return nil, err
		}
	default:
		for i := range r.events {
			l.observe(&r.events[i])
		}
	}
	if l.count == 0 {
		return Parts{"life": markup.F(`<p class="flow-note">This run has no message %s.</p>`, words.Count(request.Message))}, nil
	}
	timeline, err := l.timeline(s.Brokers, r)
	return Parts{"life": timeline + l.steps()}, err
}

// timeline draws the message's own span of the run, so that a short life in a long run can be seen.
func (l *life) timeline(brokers *catalog.Catalog, r *recording) (markup.HTML, error) {
	if len(l.copies) == 0 || l.count > drawnEvents {
		return "", nil
	}
	born, end, unsettled := l.events[0].AtMS, 0.0, 0
	events := slices.Clone(l.events)
	for i := range events {
		e := &events[i]
		e.AtMS -= born
		end = e.AtMS
		switch e.Kind {
		case "copy", "reopen":
			unsettled++
		case "ack", "dead-letter", "lose":
			unsettled--
		}
	}
	if unsettled > 0 {
		end = r.spanMS - born
	}
	s, outcome := *r.scenario, *r.result
	s.Events, outcome.ElapsedMS = nil, end
	told, err := figure.Links{}.Tell(brokers, &s, &outcome, events)
	note := markup.If(born > 0, markup.F(`<p class="flow-note">Time runs from its publication, at %s.</p>`, instant(born)))
	return note + told.Timeline, err
}

func (l *life) steps() markup.HTML {
	var b markup.Builder
	step := func(e *result.Event) {
		state, words := tell(e)
		if e.Kind == "publish" && e.Key != "" {
			words += ", with key " + e.Key
		}
		b.F(`<li><button type="button" class="quiet" data-seek="%v" title="Move the playhead here">%s</button><span>%s%s%s</span></li>`,
			e.AtMS, instant(e.AtMS), figure.Icon(state), markup.If(len(l.copies) > 1 && e.Group != "", markup.F("<b>%s</b> ", e.Group)), words)
	}
	first := min(l.count, firstSteps)
	for i := range first {
		step(&l.events[i])
	}
	resume := max(l.count-lastSteps, first)
	if resume > first {
		b.F(`<li><span></span><span>… %s …</span></li>`, words.Plural(resume-first, "more event"))
	}
	for i := resume; i < l.count; i++ {
		step(&l.last[i%lastSteps])
	}
	return markup.F(`<ol class="pg-life" aria-label="The life of message %d">%s</ol>`, l.message, b.HTML())
}
