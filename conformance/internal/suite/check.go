// Package suite runs scenarios on running brokers and holds the simulator to
// what they did. It is the only place where the two meet.
package suite

import (
	"context"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/drivers"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/conformance/internal/servers"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/predict"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// stall is the delay, in anything that a scenario takes to be instant, from
// which a test says more about the machine than about the broker.
const stall = 50 * time.Millisecond

// Patience says how to treat a test during which the machine stalled. A test
// that fails without a stall always stands.
type Patience struct {
	// Replays is how often a failure may be run again.
	Replays int
	// Lateness lets the test end later by its lag for each delivery.
	Lateness bool
}

// Check runs c on a server and fills in both outcomes and their comparison.
func Check(ctx context.Context, server *servers.Server, c *evidence.Scenario, patience Patience) error {
	s, err := scenario.Parse(c.Name, []byte(c.Source))
	if err != nil {
		return err
	}
	c.Title = s.Title
	if c.Simulated, err = predict.Outcome(s); err != nil {
		return err
	}
	return replay(ctx, c, patience, func() (*harness.Recording, error) { return drivers.Run(ctx, server, s) })
}

func replay(ctx context.Context, c *evidence.Scenario, patience Patience, runOnce func() (*harness.Recording, error)) error {
	for ; ; c.Replays++ {
		longestPause := watchClock()
		recording, err := runOnce()
		lag := longestPause()
		if err == nil {
			lag = max(lag, recording.Lag)
			terms := c.Terms
			if patience.Lateness && lag >= stall {
				for _, g := range c.Simulated.Result.Groups {
					terms.SlackMS += g.Deliveries * int(lag.Milliseconds())
				}
			}
			c.Real, c.Figures = recording.Outcome, evidence.Compare(recording.Outcome, c.Simulated, terms)
		}
		if err == nil && c.Agrees() || lag < stall || c.Replays == patience.Replays || ctx.Err() != nil {
			return err
		}
	}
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
