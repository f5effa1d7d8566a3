// Package suite runs scenarios on real brokers and compares the simulator with
// what they did. It is the only place where the two meet.
package suite

import (
	"context"
	"errors"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/predict"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

const (
	// stall is how late a timer of this process must wake for the machine to
	// count as stalled. How long the broker takes to answer plays no part.
	stall = 50 * time.Millisecond
	// A test is given up after this many failures without a stall, or this many attempts in all.
	maxDisagreements = 3
	maxAttempts      = 10
)

// A Runner makes one attempt at a scenario on a real broker.
type Runner func(context.Context, *scenario.Scenario) (*evidence.Outcome, error)

// Rules says how attempts are judged. The report is recorded with the zero value.
type Rules struct {
	// AllowLateness lets an attempt during which the machine stalled end later,
	// by the length of the stall for each delivery.
	AllowLateness bool
}

// Check checks a test by the rules of the report.
func Check(ctx context.Context, c *evidence.Scenario, run Runner) error {
	return Rules{}.Check(ctx, c, run)
}

// Check simulates c, runs it, and fills in both outcomes and their comparison.
// After an attempt that fails, for whatever reason, two in a row must agree.
// Every attempt is kept, and c.Agrees gives the verdict. A test that is known
// to differ is run once.
func (r Rules) Check(ctx context.Context, c *evidence.Scenario, run Runner) error {
	s, err := scenario.Parse(c.Name, []byte(c.Source))
	if err != nil {
		return err
	}
	c.Title = s.Title
	if c.Simulated, err = predict.Outcome(s); err != nil {
		return err
	}
	return r.attempt(ctx, c, func() (*evidence.Outcome, time.Duration, error) {
		longestPause := watchClock()
		outcome, err := run(ctx, s)
		return outcome, longestPause(), err
	})
}

// attempt calls once, which also returns the machine's longest pause, until the verdict is clear.
func (r Rules) attempt(ctx context.Context, c *evidence.Scenario, once func() (*evidence.Outcome, time.Duration, error)) error {
	for {
		outcome, pause, err := once()
		var a evidence.Attempt
		if pause >= stall {
			a.StallMS = int(pause.Milliseconds())
		}
		if err != nil {
			a.Error = err.Error()
		} else {
			c.Real, c.Figures = outcome, evidence.Compare(outcome, c.Simulated, r.terms(c, a.StallMS))
			a.Real, a.Differing = outcome, evidence.Differing(c.Figures)
		}
		c.Attempts = append(c.Attempts, a)
		c.Replays = c.Attempts.Stalled()
		switch all := c.Attempts; {
		case len(all) == 1 && a.Agrees():
			c.Attempts = nil
			return nil
		case all.Settled(), c.Reason != "" && err == nil:
			return nil
		case all.Failed()-all.Stalled() >= maxDisagreements, len(all) >= maxAttempts && !a.Agrees(), ctx.Err() != nil:
			return errors.Join(err, ctx.Err())
		}
	}
}

func (r Rules) terms(c *evidence.Scenario, stallMS int) evidence.Terms {
	terms := c.Terms
	if r.AllowLateness {
		for _, g := range c.Simulated.Result.Groups {
			terms.SlackMS += g.Deliveries * stallMS
		}
	}
	return terms
}

// watchClock notes how late this process wakes from short sleeps, until the
// function that it returns is called for the worst case.
func watchClock() func() time.Duration {
	const tick = 20 * time.Millisecond
	ctx, stop := context.WithCancel(context.Background())
	worst := make(chan time.Duration)
	go func() {
		var late time.Duration
		for began := time.Now(); harness.Pause(ctx, tick); began = time.Now() {
			late = max(late, time.Since(began)-tick)
		}
		worst <- late
	}()
	return func() time.Duration {
		stop()
		return <-worst
	}
}
