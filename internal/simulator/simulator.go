// Package simulator runs a scenario through a broker's own rules.
//
// A scenario and the broker data become a plan, the engine runs the plan, and
// findings are drawn from what it counted. The same input gives the same bytes
// on every platform.
package simulator

import (
	"errors"
	"fmt"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// ErrCancelled ends a run whose Progress returned false.
var ErrCancelled = errors.New("the run was cancelled")

// Options tunes a run. The zero value is an ordinary run.
type Options struct {
	// Observe, if set, is called with every line of the trace in order. It must not keep the pointer.
	Observe func(*result.Event)
	// Progress, if set, is called now and then with the share of the work that
	// is done, from 0 to 1. The run stops with an error if it returns false.
	Progress func(done float64) bool
	// MaxEvents, if not 0, lowers the limit on the engine's steps.
	MaxEvents int
	// MaxMemory, if not 0, lowers the limit on the bytes that the engine holds.
	MaxMemory int64
}

// Run simulates a scenario, and leaves the fixes of its findings unverified. An error about the scenario is a diag.List.
func Run(brokers *catalog.Catalog, s *scenario.Scenario, o Options) (*result.Result, error) {
	t, err := run(brokers, s, o)
	if err != nil {
		return nil, err
	}
	return t.Result, nil
}

func run(brokers *catalog.Catalog, s *scenario.Scenario, o Options) (*findings.Trial, error) {
	p, err := plan.New(brokers, s)
	if err != nil {
		return nil, err
	}
	options := engine.Options(o)
	if need, limit := p.Engine.Memory(), options.MemoryLimit(); need > limit {
		return nil, diag.List{{
			Pos:    s.Pos("groups"),
			What:   fmt.Sprintf("its keys, groups, workers and partitions need %d MiB, which is more than the limit of %d MiB of memory", need>>20+1, limit>>20),
			Remedy: "use fewer of them",
		}}
	}
	outcome := engine.Run(&p.Engine, options)
	if outcome.Stop == engine.Cancelled {
		return nil, ErrCancelled
	}
	r := outcome.Result
	for i, g := range p.Groups {
		if r.Groups[i].Broker = g.Set.Broker.ID; g.Set.Client != nil {
			r.Groups[i].Client = g.Set.Client.ID
		}
	}
	r.Broker, r.Findings = s.Broker, findings.Explain(p, outcome)
	r.Cost, r.Prices = priceRun(brokers, p, outcome)
	return &findings.Trial{Plan: p, Result: &r, Steps: outcome.Events}, nil
}

// FindingKinds lists every sort of finding, with the section that explains it.
func FindingKinds() []*findings.Kind { return findings.Kinds() }
