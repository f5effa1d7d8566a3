package figure

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// What the playground shares with the demos, so that both look and speak alike.

// Icon draws a message's state: waiting, running, acked, failed, duplicate, dead or lost.
func Icon(name string) markup.HTML { return state(name).icon() }

// ActorIcon draws a worker, as a scenario's actor key asks.
func ActorIcon(actor string) markup.HTML {
	if actor == "person" {
		return personIcon
	}
	return systemIcon
}

// Term is a broker's own word for one of catalog.TermKeys.
func Term(b *catalog.Broker, term string) string { return (&topic{broker: b}).word(term) }

// Filters writes the filters of those bindings that read a topic.
func Filters(bindings []scenario.Binding, name string) markup.HTML {
	return filters(bindingsTo(bindings, &topic{Topic: &scenario.Topic{Name: name}}))
}

// TimeStep is a round span of time that divides spanMS into at most five.
func TimeStep(spanMS float64) float64 { return newAxis(spanMS).stepMS }

// Told is what the demos would say of a run.
type Told struct{ Sentence, Evidence, Timeline markup.HTML }

// Tell describes a run that was made elsewhere. The timeline has the copies that events speak of.
func (l Links) Tell(brokers *catalog.Catalog, s *scenario.Scenario, res *result.Result, events []result.Event) (Told, error) {
	r, err := describe(brokers, s)
	if err != nil {
		return Told{}, err
	}
	r.result = res
	for i, g := range r.groups {
		g.result = &res.Groups[i]
	}
	for i := range events {
		r.observe(&events[i])
	}
	return Told{sentence(r), l.evidence(r), timeline(r)}, nil
}
