package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() { clientModels["bullmq"] = ClientModel{Group: bullWorker} }

// bullWorker locks each job that it takes, and renews the lock for as long as its event loop turns.
func bullWorker(g *Group) {
	s := g.Set
	s.Support(settings.AckTimeout, settings.Extend, settings.MaxDeliveries, settings.MaxStalls, settings.StallCheck, settings.RetryCurve)
	g.Lease = engine.Lease{Timeouts: s.Durations(settings.AckTimeout), RenewRunning: s.Bool(settings.Extend), MaxRenewal: engine.Never}
	s.Accept(settings.Ack, "manual")
	s.Withdraw(settings.Prefetch, "a BullMQ worker takes a job only when it has room to run it")
	g.Prefetch = g.Concurrency

	g.retryInClient(s.Count(settings.MaxDeliveries))
	g.retryAtTail()
	if g.setBackoff(); s.Text(settings.RetryCurve) == "exponential" {
		g.Failure.Backoff.Multiplier = 2
	}
	g.Failure.MaxInterruptions, g.Failure.TimeoutWait = s.Count(settings.MaxStalls), min(s.Duration(settings.StallCheck), engine.Horizon)
	// The failed set keeps what is given up on, unless the scenario does without it.
	s.Support(settings.RemoveFailed)
	g.Failure.DeadLetter = g.Failure.DeadLetter || !s.Bool(settings.RemoveFailed)
	if g.Failure.Response == engine.Silence {
		g.Failure.Response = engine.Nack
		s.Ignore(settings.OnFailure, "BullMQ answers for every job whose processor throws")
	}
}
