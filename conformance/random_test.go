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
	all, seedOf := map[string][]*evidence.Scenario{}, map[*evidence.Scenario]uint64{}
	for _, id := range random.Brokers() {
		for i := 0; chosen(id) && i < *seeds; i++ {
			seed := *firstSeed + uint64(i)
			c := must(random.Scenario(id, seed))(t)
			c.Terms.SlackMS = suite.SlackMS(id)
			all[id], seedOf[c] = append(all[id], c), seed
		}
	}
	if len(all) == 0 && *only != "" {
		t.Logf("no random scenarios are drawn for %s", *only)
		return
	}
	passed := func(id string, c *evidence.Scenario) bool { return c.Agrees() || known[id].Seeds[seedOf[c]] != "" }
	runAll(t, all, func(t *testing.T, id string, c *evidence.Scenario) {
		if !passed(id, c) {
			requireAgreement(t, id, c)
			t.Log("\n" + c.Source)
		}
	})
	record(t, all, passed, func(b *evidence.Broker) {
		d := &evidence.Differential{FirstSeed: *firstSeed, Scenarios: *seeds}
		for _, c := range all[b.ID] {
			d.Replays += c.Replays
			if c.Agrees() {
				d.Agreed++
				continue
			}
			d.Disagreements = append(d.Disagreements, evidence.Disagreement{
				Seed: seedOf[c], Source: c.Source, Figures: evidence.Differing(c.Figures), Reason: known[b.ID].Seeds[seedOf[c]],
			})
		}
		b.Differential = d
	})
}
