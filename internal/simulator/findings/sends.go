package findings

import (
	"math"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about a producer's sends.
var (
	sendFailed     = declare("send-failed", Warning, "delivery-guarantees", "when-no-confirm-comes", "A producer was told that messages had failed, or gave up on them")
	sendUnanswered = declare("send-unanswered", Warning, "delivery-guarantees", "when-no-confirm-comes", "A producer was still waiting for confirms at the end")
	storedTwice    = declare("stored-twice", Warning, "delivery-guarantees", "resending-and-idempotent-producers", "A resend was stored as a second message")
)

func (r *run) explainSends() {
	t := r.Totals
	told := false
	for _, cause := range []engine.Cause{engine.NoLeader, engine.TooFewReplicas, engine.ConnectionLost, engine.TimedOut} {
		if n := t.Failed[cause]; n > 0 {
			f := r.add(sendFailed, "", "%s failed: %s.", messages(n), sendErrors[cause])
			if stored := t.FailedYetStored; stored > 0 && !told && (cause == engine.TimedOut || cause == engine.ConnectionLost) {
				told = true
				f.say("A node had taken %s of them all the same, so sending a failed message again may store it twice.", number(stored))
			}
			r.adviseRetrying(f, t.FailedProducer[cause])
		}
	}
	if n := t.Failed[engine.Deleted]; n > 0 {
		r.add(sendFailed, "", "%s failed, because a restart had deleted the stream, which was only in memory.", messages(n))
	}
	if n := t.Events[engine.Refuse][engine.Keyless]; n > 0 {
		r.add(sendFailed, "", "%s refused for having no key, which every record on a compacted topic must have. Give the producer keys.", were(n)).Severity = Serious
	}
	if n := t.Unanswered; n > 0 && (r.Stop == engine.Settled || t.Unavailable.ToTheEnd || t.LongestUnanswered >= time.Second) {
		r.explainUnanswered(n)
	}
	if n := t.StoredTwice; n > 0 {
		r.explainStoredTwice(n)
	}
}

var sendErrors = map[engine.Cause]string{
	engine.NoLeader:       "there was no node to take them",
	engine.TooFewReplicas: "too few replicas were in sync, so the leader refused them",
	engine.ConnectionLost: "the connection closed before a confirm came",
	engine.TimedOut:       "no confirm came in time",
}

// adviseRetrying has producers go on for long enough. producer is one that gave up, from 1, or 0 for a handler.
func (r *run) adviseRetrying(f finding, producer int) {
	if producer == 0 {
		f.say("A handler published them, and it counts as having succeeded, so they are gone.")
		return
	}
	p, u := r.plan.Producers[producer-1], r.Totals.Unavailable
	l := r.logOf(u.Topic, u.Group)
	if u.ToTheEnd {
		f.say("The broker could not confirm writes again before the run ended.")
		l.adviseReplicas(f)
		return
	}
	peers := r.peersOf(p)
	adviseResending(f, peers)
	longest := u.Length
	for _, e := range r.plan.Scenario.Events {
		if e.Kind == scenario.DropConfirms && e.For != nil {
			longest = max(longest, engine.Time(*e.For))
		}
	}
	request := p.RequestTimeout
	if request == engine.Never {
		request = broker.AssumedRequestTimeout
	}
	enough := roundUp(times(longest, 2) + request)
	var changes []scenario.Change
	for _, peer := range peers {
		if peer.DeliveryTimeout < enough || peer.Retries < engine.Unlimited && peer.DeliveryTimeout == engine.Never && enough > broker.AssumedDeliveryTimeout {
			changes = append(changes, peer.Set.Change(settings.DeliveryTimeout, enough))
		}
	}
	if changes != nil {
		f.say("Raise %s to %s.", p.Set.Name(settings.DeliveryTimeout), span(enough)).fix(changes...).costs("the producer holds messages in its memory for that long")
	}
}

// peersOf returns the producers that publish to the same topic as p.
func (r *run) peersOf(p *broker.Producer) (peers []*broker.Producer) {
	for _, other := range r.plan.Producers {
		if other.Topic == p.Topic {
			peers = append(peers, other)
		}
	}
	return peers
}

// adviseResending has producers resend without limit, and be idempotent where the broker lets them.
func adviseResending(f finding, producers []*broker.Producer) {
	var resend []scenario.Change
	var resending []*broker.Producer
	recognised := true
	for _, p := range producers {
		switch {
		case p.Retries == engine.Unlimited:
			continue
		case p.Set.IsNative(settings.Retries):
			resend = append(resend, p.Set.Change(settings.Retries, math.MaxInt32))
		default:
			resend = append(resend, p.Set.Change(settings.Resend, true))
		}
		resending, recognised = append(resending, p), recognised && p.Remembers > 0
	}
	if resend == nil {
		return
	}
	if f.say("Resend each message until it is confirmed.").fix(resend...); !recognised {
		f.costs("a resend can be stored twice, so the handler must be idempotent")
	}
	adviseIdempotentProducers(f, resending)
}

func adviseIdempotentProducers(f finding, producers []*broker.Producer) {
	var changes []scenario.Change
	name := ""
	for _, p := range producers {
		// A client that is idempotent by default is so again once its other settings allow it.
		if p.Remembers > 0 && !p.Set.Bool(settings.Idempotent) {
			changes, name = append(changes, p.Set.Change(settings.Idempotent, true)), p.Set.Name(settings.Idempotent)
		}
	}
	if changes != nil {
		f.say("Let the broker recognise a resend (%s).", name).fix(changes...)
	}
}

func (r *run) explainUnanswered(n int) {
	f := r.add(sendUnanswered, "", "%s neither confirmed nor failed at the end of the run.", were(n))
	var changes []scenario.Change
	var waiting []*broker.Producer
	for _, p := range r.plan.Producers {
		if p.Confirm != engine.ConfirmNone && p.RequestTimeout == engine.Never && p.DeliveryTimeout == engine.Never {
			changes, waiting = append(changes, p.Set.Change(settings.RequestTimeout, broker.AssumedRequestTimeout)), append(waiting, p)
		}
	}
	if changes == nil {
		f.say("The producer was still waiting, or trying again, within %s.", r.plan.Producers[0].Set.Name(settings.DeliveryTimeout))
		return
	}
	f.say("The producer has no timeout, so it waits for ever and cannot tell whether they were stored.")
	if r.Totals.Unavailable.ToTheEnd {
		f.say("With a request_timeout it would report them as failed.")
		return
	}
	f.say("Give up on an answer after %s (request_timeout).", span(broker.AssumedRequestTimeout)).fix(changes...)
	adviseResending(f, waiting)
}

func (r *run) explainStoredTwice(n int) {
	t := r.Totals
	why := sendErrors[t.RepeatedAfter]
	if t.RepeatedAfter != engine.TimedOut && t.RepeatedAfter != engine.ConnectionLost {
		why = "one queue refused a message that another had taken"
	}
	f := r.add(storedTwice, "", "The broker stored %s of messages that it already had: %s, so the producer sent them again.",
		number(n)+" extra "+agree(n, "copy", "copies"), why)
	if t.RepeatingProducer == 0 {
		return
	}
	p := r.plan.Producers[t.RepeatingProducer-1]
	switch set := p.Topic.Set; {
	case p.Remembers == 0:
		f.say("%s cannot tell a resend from a new message, so the handler must: give each message an id, and skip those that it has seen.", p.Set.Broker.Name)
	case p.Recognised > 0:
		f.say("The resend came after %s (%s), so its id had been forgotten.", set.Name(settings.DedupWindow), span(p.Remembers))
		if enough := roundUp(min(p.DeliveryTimeout, engine.Horizon)); enough <= set.Longest(settings.DedupWindow) {
			f.say("Raise %s to %s.", set.Name(settings.DedupWindow), span(enough)).fix(set.Change(settings.DedupWindow, enough)).costs("the broker remembers more ids")
		}
	default:
		f.say("The producer is not idempotent (%s).", p.Set.Name(settings.Idempotent))
		if p.Set.Has(settings.TransactionTimeout) { // Its idempotence needs the confirm of all replicas.
			r.logOf(t.RepeatingTopic, -1).adviseConfirms(f)
		}
		adviseIdempotentProducers(f, r.peersOf(p))
	}
}
