package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() { clientModels["spring-amqp"] = ClientModel{Group: springListener} }

// springListener requeues a failure at once, unless its retry interceptor is on.
func springListener(g *Group) {
	s := g.Set
	// Each of a container's consumers has a prefetch of its own.
	g.Prefetch = min(g.Prefetch*g.Concurrency, engine.Unlimited)
	s.Support(settings.ClientRetry)
	retries := s.Bool(settings.ClientRetry)
	if !s.Given(settings.ClientRetry) {
		// The shared keys ask for the interceptor where the queue itself cannot do what they say.
		retries = s.GivenShared(settings.RetryDelay) || s.GivenShared(settings.MaxDeliveries) && !s.Has(settings.MaxDeliveries)
	}
	if g.Lease.AutoAck {
		return
	}
	if retries {
		g.retryInClient(g.clientTries())
		g.setBackoff()
		g.Failure.RetriesInWorker, g.Failure.Response = true, engine.Nack
		if !s.Given(settings.RetryMaxDelay) {
			g.Failure.Backoff.Max = max(g.Failure.Backoff.Delay, s.Duration(settings.RetryMaxDelay))
		}
		return
	}
	if g.CannotCount.Text != "" {
		g.CannotCount = Advice{
			"The container requeues a failed message at once. Turn on its retry interceptor, which rejects the message after the last try.",
			[]scenario.Change{g.Change(settings.ClientRetry, true)},
		}
	}
}
