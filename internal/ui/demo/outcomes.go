package demo

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// comparedMessages bounds the workload that is run again on every broker at each move of a control.
const comparedMessages = 200

// outcomesByBroker runs the scenario on each broker, and groups the brokers by
// what becomes of its most troubled message.
func outcomesByBroker(r *replay.Run, histories []*replay.History, ids []string) markup.HTML {
	followed := mostTroubled(r, histories)
	if len(ids) < 2 || followed == nil || r.Result.Published > comparedMessages {
		return ""
	}
	rows := map[outcome]markup.HTML{}
	for _, id := range ids {
		if h := historyOn(r, id, followed); h != nil {
			broker := r.Brokers.Get(id)
			rows[outcomeOf(h, broker)] += markup.E("li", markup.A("data-broker", id), markup.A("aria-current", true).If(id == r.Scenario.Broker),
				markup.Glyph(broker.Glyph), broker.Name, " ", markup.E("span", words.Plural(h.Runs, "run")))
		}
	}
	if len(rows) < 2 {
		return ""
	}
	var b markup.Builder
	for _, s := range picture.EndStates {
		for _, remark := range []string{"", byYourCode, notRedelivered, neverRun} {
			if row := rows[outcome{s, remark}]; row != "" {
				b.E("dt", s.Icon(), s.Ending(), " ", markup.E("span", remark))
				b.E("dd", markup.E("ul", row))
			}
		}
	}
	return markup.E("div.sim-outcomes", markup.E("p.eyebrow", "Where message ", followed.Message, " ends on each broker"), markup.E("dl", b.HTML()))
}

// outcome is the state in which a copy ends, with what sets it apart from others in that state.
type outcome struct {
	state  picture.State
	remark string
}

const (
	byYourCode     = "only if your code does it"
	notRedelivered = "and not delivered again"
	neverRun       = "and never run"
)

func outcomeOf(h *replay.History, b *catalog.Broker) outcome {
	o := outcome{state: picture.EndState(h.Copy)}
	switch letters := b.Settings["dead_letter"]; {
	case h.Status == replay.DeadLettered && (letters == nil || letters.By == "application"):
		o.remark = byYourCode
	case h.Status == replay.Parked:
		o.remark = notRedelivered
	case h.Runs == 0:
		o.remark = neverRun
	}
	return o
}

// mostTroubled prefers a poison message, so that the choice stays the same from broker to broker.
func mostTroubled(r *replay.Run, histories []*replay.History) (worst *replay.History) {
	most := 0
	for _, h := range histories {
		if slices.Contains(r.Scenario.Groups[r.GroupIndex(h.Group)].Handler.Poison, h.Message) {
			return h
		}
		if h.Trouble() > most {
			worst, most = h, h.Trouble()
		}
	}
	return worst
}

// historyOn follows the same message on another broker. It returns nil if that
// broker refuses the scenario, or gives the group no copy.
func historyOn(r *replay.Run, id string, followed *replay.History) *replay.History {
	s := *r.Scenario
	s.Broker = id
	var histories replay.Histories
	_, err := simulator.Run(r.Brokers, &s, simulator.Options{Observe: func(e *result.Event) {
		if e.Group == followed.Group && e.Message == followed.Message {
			histories.Observe(e)
		}
	}})
	if err != nil || len(histories.All) == 0 {
		return nil
	}
	// Where each worker gets its own copy, the one that ran most often is shown.
	return slices.MaxFunc(histories.All, func(a, b *replay.History) int { return a.Runs - b.Runs })
}
