package conformance_test

import (
	"os"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/random"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

func TestRandomScenarios(t *testing.T) {
	known := must(suite.Departures(os.DirFS(".")))(t)
	all := map[string][]*evidence.Scenario{}
	for _, id := range random.Brokers() {
		for i := 0; chosen(id) && i < *seeds; i++ {
			seed := *firstSeed + uint64(i)
			c := must(random.Scenario(id, seed))(t)
			c.Terms.SlackMS, c.Reason = suite.SlackMS(id), known[id].Seeds[seed]
			all[id] = append(all[id], c)
		}
	}
	if len(all) == 0 && *only != "" {
		t.Logf("no random scenarios are drawn for %s", *only)
		return
	}
	runAll(t, all)
	if !*write {
		return
	}
	for id, scenarios := range all {
		record(t, id, func(b *evidence.Broker) { b.Differential = sumUp(scenarios, must(suite.Today())(t)) })
	}
}

// sumUp counts one broker's random tests, and keeps all of those in which an attempt failed.
func sumUp(tests []*evidence.Scenario, stamp evidence.Stamp) *evidence.Differential {
	d := &evidence.Differential{Stamp: stamp, FirstSeed: *firstSeed, Scenarios: len(tests)}
	for i, c := range tests {
		d.Replays += c.Replays
		failure := evidence.Disagreement{
			Seed: *firstSeed + uint64(i), Source: c.Source, Figures: evidence.Differing(c.Figures), Reason: c.Reason, Attempts: c.Attempts,
		}
		if c.Real == nil || !c.Agrees() {
			d.Disagreements = append(d.Disagreements, failure)
			continue
		}
		if d.Agreed++; len(c.Attempts) > 0 {
			d.Retried = append(d.Retried, failure)
		}
	}
	return d
}
