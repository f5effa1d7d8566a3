package demoapi

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/wasm/internal/pageapi"
)

type runRequest struct {
	Source string `json:"source"`
	// Set holds PATH=VALUE changes, as for --set.
	Set       []string `json:"set,omitempty"`
	MaxEvents int      `json:"max_events,omitempty"`
	MaxMemory int64    `json:"max_memory,omitempty"`
}

// runScenario answers with what `brokerlab run --json` prints.
func runScenario(a *pageapi.API, request runRequest) (*result.Result, error) {
	s, err := scenario.Parse("scenario", []byte(request.Source), request.Set...)
	if err != nil {
		return nil, err
	}
	return simulator.RunVerified(a.Brokers, s, simulator.Options{Progress: a.Progress, MaxEvents: request.MaxEvents, MaxMemory: request.MaxMemory})
}
