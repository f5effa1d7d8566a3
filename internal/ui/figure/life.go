package figure

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// life is what happened to one copy, as the timeline draws it.
type life struct {
	group *group
	*messageCopy
	fromMS, untilMS float64
	attempts        []attempt
	timeouts        []float64
	// lanes is how many attempts ran at once.
	lanes int
}

// attempt is one run of the handler. Its outcome is running until it ends.
type attempt struct {
	worker, number, lane int
	fromMS, untilMS      float64
	outcome              state
}

// lives follows the copies that had the most happen to them, up to a limit, and
// returns them by group and message.
func lives(r *run, limit int) []*life {
	var all []*life
	for _, g := range r.groups {
		for i := range g.copies {
			all = append(all, &life{group: g, messageCopy: &g.copies[i], untilMS: r.endMS(), lanes: 1})
		}
	}
	ranked := slices.Clone(all)
	slices.SortStableFunc(ranked, func(a, b *life) int { return cmp.Compare(min(b.trouble(), 2), min(a.trouble(), 2)) })
	chosen := map[*messageCopy]*life{}
	for _, l := range ranked[:min(limit, len(ranked))] {
		chosen[l.messageCopy] = l
	}
	for i := range r.events {
		if e := &r.events[i]; e.Copy > 0 {
			if l := chosen[&r.group(e.Group).copies[e.Copy-1]]; l != nil {
				l.observe(e)
			}
		}
	}
	return slices.DeleteFunc(all, func(l *life) bool { return chosen[l.messageCopy] == nil })
}

// trouble is 0 for a copy that ran once, in its turn, and was acked.
func (c *messageCopy) trouble() int {
	trouble := 2 * max(c.runs-1, 0)
	switch c.state {
	case acked:
		if c.overtaken {
			trouble++
		}
	case held:
		trouble++
	default:
		trouble += 2
	}
	return trouble
}

// endMS is where the kept trace ends.
func (r *run) endMS() float64 {
	if r.cut {
		return r.events[len(r.events)-1].AtMS
	}
	return r.result.ElapsedMS
}

func (l *life) observe(e *result.Event) {
	switch e.Kind {
	case "copy":
		l.fromMS = e.AtMS
	case "start":
		l.start(e)
	case "succeed", "fail", "abort":
		l.finish(e)
	case "timeout":
		l.timeouts = append(l.timeouts, e.AtMS)
	case "ack", "dead-letter", "lose":
		if l.settled {
			l.untilMS = e.AtMS
		}
	}
}

func (l *life) start(e *result.Event) {
	lane := 0
	for slices.ContainsFunc(l.recent(), func(a attempt) bool { return a.outcome == running && a.lane == lane }) {
		lane++
	}
	l.lanes = max(l.lanes, lane+1)
	l.attempts = append(l.attempts, attempt{worker: e.Worker, number: e.Attempt, lane: lane, fromMS: e.AtMS, outcome: running})
}

func (l *life) finish(e *result.Event) {
	recent := l.recent()
	i := slices.IndexFunc(recent, func(a attempt) bool { return a.outcome == running && a.worker == e.Worker })
	if i < 0 {
		return
	}
	a := &recent[i]
	a.untilMS = e.AtMS
	switch {
	case e.Kind == "abort":
		a.outcome = lost
	case e.Kind == "fail":
		a.outcome = failed
	case e.Duplicate:
		a.outcome = duplicate
	default:
		a.outcome = acked
	}
}

// recent are the attempts that may still be running; a loop makes thousands that are not.
func (l *life) recent() []attempt { return l.attempts[max(len(l.attempts)-32, 0):] }
