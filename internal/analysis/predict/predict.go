// Package predict gives the simulator's side of a conformance check.
package predict

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// Outcome simulates a scenario with the built-in broker data.
func Outcome(s *scenario.Scenario) (*evidence.Outcome, error) {
	brokers, err := brokerlab.Brokers()
	if err != nil {
		return nil, err
	}
	outcome := &evidence.Outcome{Histories: make([]evidence.History, len(s.Groups))}
	histories := map[string]*evidence.History{}
	for i, g := range s.Groups {
		outcome.Histories[i] = evidence.NewHistory()
		histories[g.Name] = &outcome.Histories[i]
	}
	outcome.Result, err = simulator.Run(brokers, s, simulator.Options{Observe: func(e *result.Event) {
		switch h := histories[e.Group]; e.Kind {
		case "deliver":
			h.Deliveries[e.Message]++
		case "start":
			h.Start(e.Message, e.Key)
		case "succeed", "fail":
			h.LastRunMS = e.AtMS
		case "dead-letter":
			h.DeadLetters = append(h.DeadLetters, e.Message)
			slices.Sort(h.DeadLetters)
		case result.Reopen:
			h.DeadLetters = slices.DeleteFunc(h.DeadLetters, func(message int) bool { return message == e.Message })
		}
	}})
	if err != nil {
		return nil, err
	}
	outcome.Result.Findings = []result.Finding{}
	return outcome, nil
}
