package figure

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// comparedMessages bounds the workload that is run again on every broker at each move of a control.
const comparedMessages = 200

// fates runs the scenario on each broker, and sorts the brokers by what becomes
// of its most troubled message.
func fates(r *run, ids []string) markup.HTML {
	name, message := troubled(r)
	if len(ids) < 2 || message == 0 || r.result.Published > comparedMessages {
		return ""
	}
	rows := map[fate]markup.HTML{}
	for _, id := range ids {
		c, ok := fateOn(r, id, name, message)
		if !ok {
			continue
		}
		broker := r.brokers.Get(id)
		rows[c.fate(broker)] += markup.F(`<li data-broker="%s"%s>%s%s <span>%s</span></li>`, id,
			markup.If(id == r.scenario.Broker, ` aria-current="true"`), markup.Glyph(broker.Glyph), broker.Name, words.Plural(c.runs, "run"))
	}
	if len(rows) < 2 {
		return ""
	}
	var b markup.Builder
	for _, s := range marks {
		for _, how := range []string{"", byYourCode, setAside, neverRun} {
			if row := rows[fate{s, how}]; row != "" {
				b.F(`<dt>%s%s <span>%s</span></dt><dd><ul>%s</ul></dd>`, s.icon(), stateWords[s], how, row)
			}
		}
	}
	return markup.F(`<div class="fates"><p class="eyebrow">Where message %d ends on each broker</p><dl>%s</dl></div>`, message, b.HTML())
}

// fate is the state that a copy ends in, and what sets it apart from others in that state.
type fate struct {
	state state
	how   string
}

const (
	byYourCode = "only if your code does it"
	setAside   = "and not offered again"
	neverRun   = "and never run"
)

func (c messageCopy) fate(b *catalog.Broker) fate {
	switch letters := b.Settings["dead_letter"]; {
	case c.state == dead && (letters == nil || letters.By == "application"):
		return fate{dead, byYourCode}
	case c.state == held && c.parked:
		return fate{held, setAside}
	case c.runs == 0:
		return fate{c.state, neverRun}
	}
	return fate{state: c.mark()}
}

// troubled picks a poison message if there is one, so that the choice holds from broker to broker.
func troubled(r *run) (group string, message int) {
	worst := 0
	for _, g := range r.groups {
		for _, c := range g.copies {
			if slices.Contains(g.Handler.Poison, c.message) {
				return g.Name, c.message
			}
			if c.trouble() > worst {
				group, message, worst = g.Name, c.message, c.trouble()
			}
		}
	}
	return group, message
}

// fateOn is false if the broker refuses the scenario, or gives the group no copy.
func fateOn(r *run, id, name string, message int) (messageCopy, bool) {
	s := *r.scenario
	s.Broker = id
	g := &group{workers: map[int]*worker{}, furthest: map[string]int{}}
	_, err := simulator.Run(r.brokers, &s, simulator.Options{Observe: func(e *result.Event) {
		if e.Group == name && e.Message == message {
			g.observe(e)
		}
	}})
	if err != nil || len(g.copies) == 0 {
		return messageCopy{}, false
	}
	// Where each worker gets a copy, the one that ran most tells the story.
	own := slices.DeleteFunc(g.copies, func(c messageCopy) bool { return c.message != message })
	return slices.MaxFunc(own, func(a, b messageCopy) int { return a.runs - b.runs }), true
}
