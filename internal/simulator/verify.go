package simulator

import (
	"errors"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

// RunVerified is Run and then Verify.
func RunVerified(brokers *catalog.Catalog, s *scenario.Scenario, o Options) (*result.Result, error) {
	r, err := Run(brokers, s, o)
	if err != nil {
		return nil, err
	}
	if progress := o.Progress; progress != nil {
		o.Progress = func(float64) bool { return progress(1) } // progress never goes back
	}
	if err := Verify(brokers, s, r, o); err != nil {
		return nil, err
	}
	return r, nil
}

// Verify reruns a scenario with the fixes that its result proposes, and replaces the result's
// findings with ones that offer only what works. The work is bounded, and the reruns are not
// observed. If it is cancelled, the result is unchanged.
func Verify(brokers *catalog.Catalog, s *scenario.Scenario, r *result.Result, o Options) error {
	if !slices.ContainsFunc(r.Findings, func(f result.Finding) bool { return f.Fix != nil }) {
		return nil
	}
	p, err := plan.New(brokers, s)
	if err != nil {
		return err
	}
	return findings.Verify(p, r, func(changed *scenario.Scenario, maxSteps int64, done float64) (*findings.Trial, error) {
		bounded := Options{MaxEvents: int(maxSteps), MaxMemory: o.MaxMemory}
		if o.MaxEvents > 0 {
			bounded.MaxEvents = min(bounded.MaxEvents, o.MaxEvents)
		}
		if o.Progress != nil {
			bounded.Progress = func(float64) bool { return o.Progress(done) }
		}
		t, err := run(brokers, changed, bounded)
		if errors.Is(err, ErrCancelled) {
			return nil, err
		}
		return t, nil // any other error means that the broker cannot run this candidate
	})
}
