package playground

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

const (
	// A message in a loop has thousands of events. The list has the first and the last of them.
	firstSteps = 60
	lastSteps  = 10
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
	case e.Kind == result.Lose:
		n.lost = cmp.Or(n.lost, e.Message)
	case e.Kind == result.DeadLetter:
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
		state   picture.State
		words   string
		message int
	}{
		{picture.Duplicate, "First duplicate", n.repeated}, {picture.Lost, "First lost", n.lost}, {picture.Dead, "First dead letter", n.dead},
		{picture.Failed, "First retried", n.retried}, {picture.Waiting, "Slowest", n.slowest},
	} {
		if pick.message > 0 {
			b.F(`<button type="button" class="quiet" data-message="%d">%s%s</button>`, pick.message, pick.state.Icon(), pick.words)
		}
	}
	return b.HTML()
}

// LifeRequest asks for all that happened to one message.
type LifeRequest struct {
	Source  string `json:"source"`
	Message int    `json:"message"`
}

// life gathers the events of one message.
type life struct {
	message, count int
	first          []result.Event
	last           [lastSteps]result.Event
	histories      replay.Histories
}

func (l *life) observe(e *result.Event) {
	if e.Message != l.message {
		return
	}
	if l.count < firstSteps {
		l.first = append(l.first, *e)
	}
	l.last[l.count%lastSteps] = *e
	l.count++
	l.histories.Observe(e)
}

// Life draws everything that happened to a message.
func (s *Session) Life(request LifeRequest) (Parts, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	if request.Message < 1 {
		return Parts{"life": `<p class="flow-note">Pick a message by its number.</p>`}, nil
	}
	l := &life{message: request.Message}
	if request.Message <= r.Result.Published {
		if err := r.Trace(s.Progress, l.observe); err != nil {
			return nil, err
		}
	}
	if l.count == 0 {
		return Parts{"life": markup.E("p.flow-note", "This run has no message ", words.Count(request.Message), ".")}, nil
	}
	return Parts{"life": l.timeline(r) + l.steps(len(r.Result.Groups) > 1)}, nil
}

func (l *life) timeline(r *recording) markup.HTML {
	copies := l.histories.All
	if len(copies) == 0 {
		return ""
	}
	from, until := l.first[0].AtMS, l.last[(l.count-1)%lastSteps].AtMS
	if slices.ContainsFunc(copies, func(h *replay.History) bool { return !h.Status.Settled() }) {
		until = r.SpanMS
	}
	return markup.If(from > 0, markup.E("p.flow-note", "Time runs from when it was published, at ", instant(from), ".")) +
		picture.MessageTimeline(r.Run, copies, from, until)
}

func (l *life) steps(nameGroups bool) markup.HTML {
	step := func(_ int, e result.Event) markup.HTML {
		state, text := describe(&e)
		if e.Kind == result.Publish && e.Key != "" {
			text += ", with key " + e.Key
		}
		return markup.E("li",
			markup.F(`<button type="button" class="quiet" data-seek="%v" title="Move the playhead here">%s</button>`, e.AtMS, instant(e.AtMS)),
			markup.E("span", state.Icon(), markup.If(nameGroups && e.Group != "", markup.E("b", e.Group)+" "), text))
	}
	steps := markup.Each(l.first, step)
	resume := max(l.count-lastSteps, len(l.first))
	if skipped := resume - len(l.first); skipped > 0 {
		steps += markup.F(`<li><span></span><span>… %s …</span></li>`, words.Plural(skipped, "more event"))
	}
	for i := resume; i < l.count; i++ {
		steps += step(i, l.last[i%lastSteps])
	}
	return markup.F(`<ol class="pg-life" aria-label="The life of message %d">%s</ol>`, l.message, steps)
}
