package broker

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// setFunction applies what polled and asynchronous invocations have in common.
func (g *Group) setFunction() {
	s := g.Set
	s.Support(settings.ReservedConcurrency, settings.AccountConcurrency, settings.FunctionTimeout)
	g.Function = &engine.Function{
		Reserved: min(s.Count(settings.ReservedConcurrency), s.Count(settings.AccountConcurrency)),
		Timeout:  engine.Never, Swallows: g.Failure.Response == engine.Silence,
	}
	if s.Given(settings.FunctionTimeout) {
		g.Function.Timeout = s.Duration(settings.FunctionTimeout)
	}
	if g.Concurrency > 1 {
		s.Note(settings.NoEffect, "concurrency: %d changes nothing here: an invocation handles one message at a time.", g.Concurrency)
	}
	g.Intake, g.Concurrency = engine.Pull, 1
}

// pollForLambda is an event source mapping: its pollers receive whether or not the function has room.
func (g *Group) pollForLambda() {
	s := g.Set
	g.setFunction()
	if !s.Given(settings.Workers) {
		g.Workers = min(s.Count(settings.Workers), s.Count(settings.AccountConcurrency))
	}
	s.Support(settings.Batch, settings.PartialFailures, settings.FirstPollers, settings.PollersPerMinute)
	g.Prefetch, g.Keys = s.Count(settings.Batch), map[settings.Key]settings.Key{settings.Prefetch: settings.Batch}
	if !s.Given(settings.Batch) && s.Given(settings.Prefetch) {
		s.Support(settings.Prefetch)
		g.Prefetch, g.Keys = s.Count(settings.Prefetch), nil
	}
	g.Function.Partial = s.Bool(settings.PartialFailures)
	g.Function.First, g.Function.Every = s.Count(settings.FirstPollers), time.Minute/time.Duration(max(s.Count(settings.PollersPerMinute), 1))
	if timeouts := g.Lease.Timeouts; len(timeouts) > 0 && g.Function.Timeout != engine.Never && g.Function.Timeout > timeouts[0] {
		s.Note(settings.OutOfRange, "Lambda refuses a mapping whose function timeout (%s) is above the queue's %s (%s). The run uses both as given.",
			settings.Span(g.Function.Timeout), s.Name(settings.AckTimeout), settings.Span(timeouts[0]))
	}
}

// invokeAsync is Lambda's own hidden queue. A throttled event waits there without spending a try.
func (g *Group) invokeAsync() {
	s := g.Set
	s.SupportUnlisted(settings.Runner)
	g.setFunction()
	if !s.Given(settings.Workers) {
		g.Workers = g.Function.Reserved
	}
	g.Workers = min(g.Workers, g.Function.Reserved)
	g.Sharing, g.Prefetch, g.Function.First = sharedQueue(engine.Unlimited), 1, 1
	g.Lease.EndsWithConnection, g.Function.RejectsAll = true, g.Function.Reserved == 0
	g.Store.TTL, g.Store.DeadLetterDrops = s.Duration(settings.AsyncMaxAge), true

	g.Keys = map[settings.Key]settings.Key{settings.TTL: settings.AsyncMaxAge}
	if !s.Given(settings.MaxDeliveries) {
		g.Keys[settings.MaxDeliveries] = settings.AsyncRetries
	}
	if !s.Given(settings.DeadLetter) {
		g.Keys[settings.DeadLetter] = settings.AsyncDeadLetter
	}
	s.Support(settings.AsyncMaxAge, settings.AsyncDelays, g.Key(settings.MaxDeliveries), g.Key(settings.DeadLetter))
	g.Failure.MaxTries = s.Count(g.Key(settings.MaxDeliveries))
	g.Failure.Backoff.Steps = s.Durations(settings.AsyncDelays)
	g.Failure.DeadLetter = g.Failure.DeadLetter || s.Text(settings.AsyncDeadLetter) != ""
	g.KeepOrder = Advice{Text: "Asynchronous invocations run in no order. Put a FIFO queue in between."}
}
