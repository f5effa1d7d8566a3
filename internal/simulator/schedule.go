package simulator

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/backoff"
)

// Wait is the shortest and the longest that one wait between tries can be.
type Wait struct{ Least, Most time.Duration }

// RetrySchedule returns the wait before each try after the first.
func RetrySchedule(r scenario.Retry, tries int) []Wait {
	policy := backoff.Policy{Jitter: r.Jitter}
	if r.Delay != nil {
		policy.Delay = time.Duration(*r.Delay)
	}
	if r.Multiplier != nil {
		policy.Multiplier = *r.Multiplier
	}
	if r.MaxDelay != nil {
		policy.Max = max(time.Duration(*r.MaxDelay), 1)
	}
	var waits []Wait
	var longest time.Duration
	for n := 1; n < tries; n++ {
		least, most := policy.Range(n, longest)
		longest = policy.Cap(most)
		waits = append(waits, Wait{policy.Cap(least), longest})
	}
	return waits
}
