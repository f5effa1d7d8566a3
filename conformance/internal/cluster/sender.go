package cluster

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/harness"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

// sender is the application's own loop of sending and resending, for the
// brokers whose usual clients have none. Kafka's is the Java client's.
type sender struct {
	ctx     context.Context
	answers *answers
	// attempt sends once, and returns the broker's answer or the context's error.
	attempt func(ctx context.Context, m *harness.Message) error
	// dropping is set while answers are lost on their way back.
	dropping atomic.Bool
}

const resendDelay = 100 * time.Millisecond

func (s *sender) send(m *harness.Message) error {
	go func() {
		ctx, cancel := within(s.ctx, m.DeliveryTimeout)
		defer cancel()
		for !s.once(ctx, m) {
			if !harness.Or(m.Resend, false) || !harness.Pause(ctx, resendDelay) {
				s.answers.set(m.Number, failed)
				return
			}
		}
		s.answers.set(m.Number, confirmed)
	}()
	return nil
}

func (s *sender) once(ctx context.Context, m *harness.Message) (taken bool) {
	ctx, cancel := within(ctx, m.RequestTimeout)
	defer cancel()
	err := s.attempt(ctx, m)
	if s.dropping.Load() && m.Confirm != "none" {
		<-ctx.Done()
		return false
	}
	return err == nil
}

// within bounds a context by a setting, where that is given.
func within(ctx context.Context, limit *scenario.Duration) (context.Context, context.CancelFunc) {
	if harness.Span(limit) == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, harness.Span(limit))
}
