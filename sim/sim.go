// Package sim runs a scenario through a message broker's own rules.
//
// Most programs need two calls: [Parse] reads a scenario in YAML or JSON, and
// [Simulate] runs it with the built-in broker data. [Check] then tests the
// result against the scenario's expectations. The same input gives the same
// result on every platform.
//
// The other functions do what the brokerlab command does. They take the broker
// data as their first argument, which [Brokers] returns.
//
// An error about an input is a [Problems] or a [Problem], with the file and line.
package sim

import (
	"context"
	"errors"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

// Parse reads and checks a scenario in YAML or JSON. The name is used in errors.
func Parse(name string, src []byte) (*Scenario, error) { return scenario.Parse(name, src) }

// Simulate runs a scenario with the built-in broker data, and verifies the fixes of its findings.
// If ctx ends first, it returns ctx.Err().
// It does not change the scenario, so several goroutines may simulate the same one.
func Simulate(ctx context.Context, s *Scenario) (*Result, error) {
	brokers, err := Brokers()
	if err != nil {
		return nil, err
	}
	r, err := Run(brokers, s, Options{Progress: func(float64) bool { return ctx.Err() == nil }})
	if errors.Is(err, simulator.ErrCancelled) {
		return nil, ctx.Err()
	}
	return r, err
}

// Brokers returns the built-in broker data. It is shared, and must not be changed.
func Brokers() (*Catalog, error) { return brokerlab.Brokers() }

// Run is Simulate with the broker data and options given.
func Run(brokers *Catalog, s *Scenario, o Options) (*Result, error) {
	if s == nil || len(s.Topics) == 0 {
		return nil, Problem{What: "the scenario has not been checked", Remedy: "get one from sim.Parse, and change it with its With method"}
	}
	return simulator.RunVerified(brokers, s, o)
}

// Check returns every expectation of the scenario that the result does not meet, or that makes no sense.
func Check(s *Scenario, r *Result) Problems { return simulator.Check(s, r) }

// Unmet is Check with the two kept apart: the error lists the expectations that make no sense.
func Unmet(s *Scenario, r *Result) (Problems, error) { return simulator.Unmet(s, r) }

// Figure returns one metric of a result by the name that `expect` uses, such as billing.latency_ms.p99.
func Figure(r *Result, path string) (float64, error) { return simulator.Metric(r, path) }

// Readings returns the metrics that every run of a scenario has.
func Readings(r *Result) []Reading { return simulator.Readings(r) }

// Describe returns a scenario as its brokers would set it up, without running it.
func Describe(brokers *Catalog, s *Scenario) (*Layout, error) { return simulator.Describe(brokers, s) }

// FindingKinds lists every kind of finding that a run or an audit can report.
func FindingKinds() []*FindingKind { return simulator.FindingKinds() }
