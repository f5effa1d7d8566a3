package findings

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about publishes and the run as a whole.
var (
	unrouted       = declare("unrouted", Warning, "routing", "unrouted-messages", "Messages reached no group")
	publishRefused = declare("publish-refused", Warning, "backpressure-and-lag", "bounds-and-overflow", "The broker turned publishes away")
	tooLarge       = declare("message-too-large", Serious, "message-design", "size", "Messages were above the size limit")
	deduplicated   = declare("deduplicated", Note, "idempotency", "dedup-windows", "Repeated publishes were dropped")
	dedupMissed    = declare("dedup-window-missed", Warning, "idempotency", "dedup-windows", "A repeated publish came after the window")
	eventLimit     = declare("event-limit", Serious, "retries", "retry-loops", "The run stopped at a limit of the simulator")
)

func (r *run) explainPublishes() {
	if n := r.Result.Unrouted; n > 0 {
		f := r.add(unrouted, "", "%s reached no group, and the producer is not told.", messages(n))
		if subject := r.Totals.UnroutedSubject; subject != "" {
			f.say("Nothing on %s took the subject %s: check the filters.", r.Totals.UnroutedTopic, subject)
		} else {
			f.say("No group on %s existed and matched them.", r.Totals.UnroutedTopic)
		}
	}
	refused := &r.Totals.Events[engine.Refuse]
	if n := refused[engine.TooLarge]; n > 0 {
		t := r.plan.Topics[r.Totals.OversizedTopic]
		r.add(tooLarge, "", "%s refused for being above %s, which is %s. Store the payload elsewhere and send a reference to it.",
			were(n), t.Set.Name(settings.MaxSize), scenario.Size(t.MaxSize))
	}
	if n := refused[engine.Restarted]; n > 0 {
		r.add(publishRefused, "", "%s refused while the broker restarted. Producers must keep them and send them again.", were(n))
	}
	if n := refused[engine.Overflowed]; n > 0 {
		r.explainFull(n)
	}
	if n := r.Result.Deduplicated; n > 0 {
		r.add(deduplicated, "", "%s dropped for repeating an id within the window. The producer is told of success.", were(n))
	}
	for _, t := range r.plan.Topics {
		if n := r.Totals.Resent; n > 0 && t.DedupWindow > 0 {
			r.add(dedupMissed, "", "%s repeated an id after its window (%s, %s) and became new work. Deduplicate in the handler too.",
				messages(n), t.Set.Name(settings.DedupWindow), span(t.DedupWindow))
			break
		}
	}
}

func (r *run) explainFull(refused int) {
	for i, g := range r.plan.Groups {
		if n := r.Tallies[i].Refusals; n > 0 {
			refused -= n
			f := r.add(publishRefused, g.Name, "%s refused because this %s was at %s (%s).",
				were(n), g.Set.Term("group"), g.Called(settings.MaxLength), amount(g.Store.MaxLength))
			if g.Store.Overflow == engine.RefuseForAll {
				f.say("One laggard stops the producers for every %s; %s can drop its oldest instead.", g.Set.Term("group"), g.Called(settings.Overflow))
				f.fix(g.Change(settings.Overflow, "drop-head"))
			} else {
				f.say("Producers must wait for confirms, and send again later.")
			}
		}
	}
	for _, t := range r.plan.Topics {
		if refused > 0 && t.Log != nil && t.Log.RefuseNew && t.Log.MaxLength != engine.Unlimited {
			r.add(publishRefused, "", "%s refused because %s was at %s (%s). Producers must send again later.",
				were(refused), t.Name, t.Set.Name(settings.MaxLength), amount(t.Log.MaxLength))
			return
		}
	}
}

func (r *run) explainStop() {
	switch r.Stop {
	case engine.ReachedEvents:
		f := r.add(eventLimit, "", "The run stopped at its limit of events, after %s of them and %s of simulated time. Something goes round without end.",
			number(int(r.Events)), span(r.EndedAt))
		if r.StoodStill {
			f.say("It takes no time, so the clock stood still: give the handler a time, or the retry a delay.")
		}
	case engine.ReachedBacklog:
		r.add(eventLimit, "", "The run stopped at its limit of %s held at once. Send fewer, or at a rate that the workers can keep up with.", messages(engine.MaxBacklog))
	case engine.ReachedUntil:
		if r.Unsent > 0 {
			r.add(backlogLeft, "", "The run ended at %s with %s still to be sent.", span(r.EndedAt), messages(r.Unsent))
		}
	}
}
