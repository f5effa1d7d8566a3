package findings

import (
	"slices"
	"strconv"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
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
	missingCount   = declare("rate-without-count", Warning, "monitoring", "load-tests", "A producer has a rate but no count, so it sent one message")
)

func (r *run) explainPublishes() {
	if n := r.Result.Unrouted; n > 0 {
		r.explainUnrouted(n)
	}
	refused := &r.Totals.Events[engine.Refuse]
	if n := refused[engine.TooLarge]; n > 0 {
		t := r.plan.Topics[r.Totals.OversizedTopic]
		r.add(tooLarge, "", "%s refused for being above %s, which is %s. Store the payload elsewhere and send a reference to it.",
			were(n), t.Set.Name(settings.MaxSize), scenario.Size(t.MaxSize))
	}
	if n := refused[engine.Restarted]; n > 0 {
		f := r.add(publishRefused, "", "%s refused while the broker restarted.", were(n))
		if r.Totals.Failed[engine.Restarted] > 0 {
			r.adviseRetrying(f, r.Totals.FailedProducer[engine.Restarted])
		}
	}
	r.explainFull(refused[engine.Overflowed])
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

func (r *run) explainUnrouted(n int) {
	f := r.add(unrouted, "", "%s reached no group, and the producer is not told.", messages(n))
	topic := r.Totals.UnroutedTopic
	if lost := r.Totals.UnclaimedLost; lost > 0 {
		first := r.plan.Topics[slices.IndexFunc(r.plan.Topics, func(t *broker.Topic) bool { return t.HoldsForFirst })]
		f.say("%s kept in memory for the first %s of %s, and the restart came before there was one.", were(lost), first.Set.Term("group"), first.Name)
	}
	if subject := r.Totals.UnroutedSubject; subject != "" {
		f.say("No filter on %s took the subject %s.", topic, subject)
	} else if topic != "" {
		f.say("No group on %s existed with a filter that matched.", topic)
	}
	bodiesOnly := slices.ContainsFunc(r.plan.Scenario.Producers, func(p scenario.Producer) bool { return p.Topic == topic && p.Body != nil })
	headersOnly := slices.ContainsFunc(r.plan.Scenario.Producers, func(p scenario.Producer) bool { return p.Topic == topic && p.Body == nil && p.Headers != nil })
	for _, g := range r.plan.Groups {
		if g.Topic.Name != topic || !g.Set.Has(settings.FilterScope) || g.Bindings[0].Filter == nil {
			continue
		}
		name := g.Called(settings.FilterScope)
		if scope := g.Set.Text(settings.FilterScope); scope != "body" && bodiesOnly {
			f.say("The filter of %s reads a message's attributes and not its body (%s).", g.Name, name).change(g.Change(settings.FilterScope, "body"))
		} else if scope == "body" && headersOnly {
			f.say("The filter of %s reads a message's body and not its attributes (%s).", g.Name, name).change(g.Change(settings.FilterScope, "attributes"))
		}
	}
}

// explainMissingCounts covers a producer with a rate and nothing that says how long to keep it up.
func (r *run) explainMissingCounts() {
	s := r.plan.Scenario
	for i, p := range s.Producers {
		path := "producers." + strconv.Itoa(i+1)
		if p.Rate == nil || p.Count != 1 || s.Gives(path+".count") || s.Gives(path+".for") {
			continue
		}
		length := time.Minute
		if s.Until != nil {
			length = time.Duration(*s.Until - p.Start)
		}
		f := r.add(missingCount, "", "Producer %d sent only one message: it has a rate of %s but no count, and count is 1 unless it is set.", i+1, p.Rate)
		if count := int(min(p.Rate.PerSecond()*length.Seconds(), scenario.MaxMessages)); count > 1 {
			f.say("Set count to %s to send for %s.", number(count), span(length)).fix(scenario.Change{Path: path + ".count", Value: count})
		}
	}
}

// explainFull is given the messages that were refused for good. A group's tally also counts each try that was sent again.
func (r *run) explainFull(refused int) {
	if refused == 0 && r.Result.Resent == 0 {
		return // What a group refused was a dead letter, which no producer waits for.
	}
	inAll := refused
	for i, g := range r.plan.Groups {
		if r.Tallies[i].Refusals > 0 {
			n, what := min(r.Tallies[i].Refusals, inAll), "Sends had to wait for room"
			if refused -= n; n > 0 {
				what = were(n) + " refused"
			}
			f := r.add(publishRefused, g.Name, "%s because this %s was at %s (%s).",
				what, g.Set.Term("group"), g.Called(settings.MaxLength), amount(g.Store.MaxLength))
			if g.Store.Overflow == engine.RefuseForAll {
				f.say("One laggard stops the producers for every %s. %s can drop its oldest messages instead, which loses them.", g.Set.Term("group"), g.Called(settings.Overflow))
			} else if n > 0 {
				f.say("Producers must wait for confirms, and send again later.")
			}
			room := roomFor(r.Tallies[i].Copies + n)
			f.say("Raise %s to %s, which is above the worst backlog.", g.Called(settings.MaxLength), number(room)).fix(g.Change(settings.MaxLength, room))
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
