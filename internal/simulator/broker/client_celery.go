package broker

import (
	"fmt"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/backoff"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/yamlfile"
)

func init() { clientModels["celery"] = ClientModel{Group: celeryWorker, AcksOnStart: true} }

func celeryWorker(g *Group) {
	s := g.Set
	if g.Lease.AutoAck {
		g.leaseFromList()
	}
	g.Lease.AckOnStart = s.Text(settings.Ack) == "auto"
	// On a quorum queue Celery has the broker hold a task until it is due.
	g.Lease.WaitsInWorker = s.Broker.ID != "rabbitmq-quorum"

	if g.Intake == engine.Pull {
		g.Intake = engine.Buffer
	}
	if !s.Given(settings.Prefetch) {
		s.Support(settings.PrefetchMultiplier)
		if g.Prefetch = min(s.Count(settings.PrefetchMultiplier)*g.Concurrency, engine.Unlimited); g.Concurrency == 1 {
			g.standIn(settings.Prefetch, settings.PrefetchMultiplier)
		}
	}
	s.Support(settings.RequeueOnCrash)
	g.Failure.CrashKillsHandler, g.Failure.CrashRequeues = s.Given(settings.RequeueOnCrash), s.Bool(settings.RequeueOnCrash)
	g.retryTasks()
}

// leaseFromList is the lease that Celery adds to a Redis list. Workers look for overdue
// tasks only now and then, so the run lets the first look come at the worst moment, on time.
func (g *Group) leaseFromList() {
	g.setLease(engine.LateIfHeld)
	if every, err := scenario.ParseDuration(g.Set.Fact("restore_interval")); err == nil && len(g.Lease.Timeouts) > 0 {
		g.Lease.Timeouts = append(g.Lease.Timeouts, max(g.Lease.Timeouts[0], engine.Time(every)))
	}
}

// retryTasks acknowledges a task that fails, unless the scenario asks for retries in some way.
func (g *Group) retryTasks() {
	s := g.Set
	s.Support(settings.RetryOn)
	retries := s.Given(settings.RetryOn) || s.Given(settings.ClientRetries) || s.GivenShared(settings.MaxDeliveries) || s.Given(settings.RetryDelay)
	if s.Given(settings.OnFailure) {
		retries = s.Text(settings.OnFailure) == "retry"
	}
	if g.Failure.Response != engine.GiveUp {
		g.Failure.Response = engine.Nack
	}
	// A Redis list has no dead letters but those that the application stores itself.
	g.Failure.DiscardsFailures = !g.Failure.DeadLetter || s.Broker.ID != "redis-list"
	if !retries {
		g.retryInClient(1)
		g.standIn(settings.MaxDeliveries, settings.ClientRetries)
		return
	}
	g.retryInClient(g.clientTries())
	g.retryAtTail()
	g.setBackoff()
	s.Support(settings.RetryBackoff)
	// retry_backoff is true, or the first wait in seconds.
	text := fmt.Sprint(s.Raw(settings.RetryBackoff))
	seconds, _ := yamlfile.ParseNumber(text)
	if on, _ := yamlfile.ParseBool(text); on || seconds > 0 {
		first := time.Duration(min(max(seconds, 1), backoff.Longest.Seconds())) * time.Second
		g.Failure.Backoff = backoff.Policy{Delay: first, Multiplier: 2, Max: s.Duration(settings.RetryMaxDelay), Jitter: "full"}
	}
}
