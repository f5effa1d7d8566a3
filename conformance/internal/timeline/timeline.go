// Package timeline carries out a scenario's steps in real time, and waits for
// brokers between them.
package timeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
)

const (
	// PollEvery is how often a state that is awaited is asked for again.
	PollEvery = 200 * time.Millisecond
	// RequestLimit bounds one request, which may have gone to a frozen node.
	RequestLimit = 3 * time.Second
	// SettleLimit bounds the wait for a cluster to be ready, or for a run to end.
	SettleLimit = 2 * time.Minute
)

// Step is something to do at a time of the scenario.
type Step struct {
	At time.Duration
	Do func() error
	// StopsClock is set where the step takes time that the scenario does not
	// count, such as a JVM's start.
	StopsClock bool
}

// Follow takes the steps in order of time, counted from now.
func Follow(ctx context.Context, steps []Step) error {
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.At, b.At) })
	zero := time.Now()
	for _, s := range steps {
		if !harness.Pause(ctx, time.Until(zero.Add(s.At))) {
			return context.Cause(ctx)
		}
		if err := s.Do(); err != nil {
			return fmt.Errorf("at %s: %w", s.At, err)
		}
		if s.StopsClock {
			zero = time.Now().Add(-s.At)
		}
	}
	return nil
}

// Eventually repeats a request until it succeeds, and otherwise returns its last error.
func Eventually(ctx context.Context, request func(context.Context) error) error {
	return succeeds(ctx, 1, request)
}

// Steadily repeats a request until it has succeeded for a second on end. A
// broker can look idle for a moment while a message is on its way.
func Steadily(ctx context.Context, request func(context.Context) error) error {
	return succeeds(ctx, int(time.Second/PollEvery), request)
}

func succeeds(ctx context.Context, times int, request func(context.Context) error) error {
	deadline := time.Now().Add(SettleLimit)
	for inRow := 0; ; {
		attempt, done := context.WithTimeout(ctx, RequestLimit)
		err := request(attempt)
		done()
		if inRow++; err != nil {
			inRow = 0
		}
		if inRow == times || err != nil && time.Now().After(deadline) {
			return err
		}
		if !harness.Pause(ctx, PollEvery) {
			return context.Cause(ctx)
		}
	}
}
