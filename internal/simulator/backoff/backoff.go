// Package backoff works out the wait before each retry.
package backoff

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/chance"
)

// Longest caps a wait that has no cap of its own, so that time cannot overflow.
const Longest = 50 * 365 * 24 * time.Hour

// Policy is a retry schedule. Its zero value retries at once.
type Policy struct {
	Delay time.Duration
	// Multiplier scales each wait after the first; 0 reads as 1.
	Multiplier float64
	// Linear makes the n-th wait n times Delay.
	Linear bool
	// Steps, if set, lists the waits outright; the last repeats.
	Steps []time.Duration
	// Max caps each wait before jitter; 0 is no cap.
	Max time.Duration
	// Jitter is none, full, equal or decorrelated.
	Jitter string
}

// Range returns the shortest and the longest wait after the n-th failure,
// given the wait before it, or 0.
func (p *Policy) Range(n int, previous time.Duration) (low, high time.Duration) {
	if p.Jitter == "decorrelated" {
		return min(p.Delay, p.ceiling()), 3 * min(max(previous, p.Delay), Longest)
	}
	wait := p.plain(n)
	switch p.Jitter {
	case "full":
		return 0, wait
	case "equal":
		return wait / 2, wait
	}
	return wait, wait
}

// Wait draws the wait after the n-th failure.
func (p *Policy) Wait(n int, previous time.Duration, s chance.Stream) time.Duration {
	low, high := p.Range(n, previous)
	return p.Cap(low + time.Duration(s.Below(int64(high-low)+1)))
}

// Cap holds a wait to the policy's maximum.
func (p *Policy) Cap(wait time.Duration) time.Duration { return min(wait, p.ceiling()) }

func (p *Policy) ceiling() time.Duration {
	if p.Max > 0 {
		return min(p.Max, Longest)
	}
	return Longest
}

func (p *Policy) plain(n int) time.Duration {
	if len(p.Steps) > 0 {
		return p.Steps[max(0, min(n, len(p.Steps))-1)]
	}
	if p.Delay == 0 {
		return 0
	}
	scale := 1.0
	if p.Linear {
		scale = float64(n)
	} else if p.Multiplier > 0 {
		for power, left := p.Multiplier, n-1; left > 0; power, left = power*power, left/2 {
			if left%2 == 1 {
				scale *= power
			}
		}
	}
	return time.Duration(min(float64(float64(p.Delay)*scale), float64(p.ceiling())))
}
