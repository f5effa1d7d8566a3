package tools

import (
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// fit is whether a broker can run a schedule: yes, partly or no.
type fit struct {
	answer  string
	reasons markup.HTML
}

var fitWords = map[string]string{"yes": "fits", "partly": "with care", "no": "does not fit"}

// add records a reason. The worst answer stands, and no advice goes with a no.
func (f *fit) add(answer, format string, args ...any) {
	switch {
	case f.answer == "no" && answer != "no":
		return
	case f.answer != "no" && answer == "no":
		f.reasons = ""
	}
	if answer != "yes" {
		f.answer = answer
	}
	f.reasons += markup.F(format, args...) + " "
}

func (f fit) sentence(b *catalog.Broker) markup.HTML {
	words := map[string]string{"yes": "fits", "partly": "fits with care", "no": "does not fit"}
	return markup.F("On %s that <b>%s</b>. %s", b.Name, words[f.answer], f.reasons)
}

// fit holds a schedule against the settings that a broker's data lists.
func (r *report) fit(b *catalog.Broker, s schedule) fit {
	f := fit{answer: "yes"}
	if b.Settings["retry_delay"] == nil && (s.longest > 0 || points(b, "durable") == 0) {
		f.add("no", "It cannot delay a retry. Its own retry: %s.", r.cell(b, b.Concepts["retry"]))
		return f
	}
	f.waits(b, s)
	f.tries(b.Settings["max_deliveries"], s)

	// A retention of 0 is one that starts only when a message has been acknowledged.
	switch kept := b.Settings["retention"]; {
	case kept == nil || amount(kept, kept.Value) == 0:
	case s.total > amount(kept, kept.Max):
		f.add("no", "A message is kept %s at most.", kept.Show(kept.Max))
	case s.total > amount(kept, kept.Value):
		f.add("partly", "Raise %s from %s, or the message is deleted first.", ownName(kept), kept.Display())
	}
	return f
}

func (f *fit) waits(b *catalog.Broker, s schedule) {
	delay, longest, timeout := b.Settings["retry_delay"], b.Settings["retry_max_delay"], b.Settings["ack_timeout"]
	switch {
	case delay == nil:
	case s.longest > amount(delay, delay.Max):
		f.add("no", "One wait can be %s at most.", delay.Show(delay.Max))
	case delay.By == "application":
		f.add("partly", "Your code waits in place, and the messages behind wait too.")
		if timeout != nil && s.total > amount(timeout, timeout.Value) {
			f.add("partly", "That outlasts %s (%s).", ownName(timeout), timeout.Display())
		}
	case delay.By == "client":
		f.add("yes", "The client sets each wait (%s).", ownName(delay))
	default:
		f.add("partly", "The broker picks its own waits, from %s up.", ownName(delay))
	}
	if longest != nil && s.longest > amount(longest, longest.Value) {
		f.add("partly", "Raise %s from %s.", ownName(longest), longest.Display())
	}
}

func (f *fit) tries(limit *catalog.Fact, s schedule) {
	if limit == nil || limit.By == "application" {
		f.add("yes", "Count the tries yourself.")
		return
	}
	own := s.tries - limit.Offset
	switch least := amount(limit, limit.Min); {
	case float64(own) > amount(limit, limit.Max):
		f.add("no", "%s goes up to %s.", ownName(limit), limit.Show(limit.Max))
	case !math.IsInf(least, 1) && float64(own) < least:
		f.add("no", "%s starts at %s.", ownName(limit), limit.Show(limit.Min))
	default:
		f.add("yes", "Set %s to %d.", ownName(limit), own)
	}
}
