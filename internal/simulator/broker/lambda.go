package broker

import (
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// function has what both ways of invoking share.
func (g *Group) function() {
	s := g.Set
	g.Function = &engine.Function{
		Reserved: min(s.Count("reserved_concurrency"), s.Count("account_concurrency")),
		Timeout:  engine.Never, Swallows: g.Failure.Response == engine.Silence,
	}
	if s.Given("function_timeout") {
		g.Function.Timeout = s.Duration("function_timeout")
	}
	if g.Concurrency > 1 {
		s.Note(settings.Lacking, "concurrency: %d changes nothing here: an invocation handles one message at a time.", g.Concurrency)
	}
	g.Intake, g.Concurrency = engine.Pull, 1
}

// pollForLambda is an event source mapping: its pollers receive whether or not the function has room.
func (g *Group) pollForLambda() {
	s := g.Set
	g.function()
	if !s.Given("workers") {
		g.Workers = min(s.Count("workers"), s.Count("account_concurrency"))
	}
	g.Prefetch, g.Keys = s.Count("batch"), map[settings.Key]settings.Key{"prefetch": "batch"}
	if !s.Given("batch") && s.Given("prefetch") {
		g.Prefetch, g.Keys = s.Count("prefetch"), nil
	}
	g.Function.Partial = s.Bool("partial_failures")
	g.Function.First, g.Function.Every = s.Count("first_pollers"), time.Minute/time.Duration(max(s.Count("pollers_per_minute"), 1))
	if timeouts := g.Lease.Timeouts; len(timeouts) > 0 && g.Function.Timeout != engine.Never && g.Function.Timeout > timeouts[0] {
		s.Note(settings.OutOfRange, "Lambda refuses a mapping whose function timeout (%s) is above the queue's %s (%s). The run uses both as given.",
			settings.Span(g.Function.Timeout), s.Name("ack_timeout"), settings.Span(timeouts[0]))
	}
}

// invokeAsync is Lambda's own hidden queue. A throttled event waits there without spending a try.
func (g *Group) invokeAsync() {
	s := g.Set
	s.Allow("runner")
	s.Text("runner")
	g.function()
	if !s.Given("workers") {
		g.Workers = g.Function.Reserved
	}
	g.Workers = min(g.Workers, g.Function.Reserved)
	g.Sharing, g.Prefetch, g.Function.First = inTurn(engine.Unlimited), 1, 1
	g.Lease.EndsWithConnection = true
	g.Store.TTL, g.Store.DeadLetterDrops = s.Duration("async_max_age"), true

	g.Keys = map[settings.Key]settings.Key{"ttl": "async_max_age"}
	if !s.Given("max_deliveries") {
		g.Keys["max_deliveries"] = "async_retries"
	}
	if !s.Given("dead_letter") {
		g.Keys["dead_letter"] = "async_dead_letter"
	}
	g.Failure.MaxTries = s.Count(g.Key("max_deliveries"))
	g.Failure.Backoff.Steps = s.Durations("async_delays")
	g.Failure.DeadLetter = g.Failure.DeadLetter || s.Text("async_dead_letter") != ""
	g.KeepOrder = Advice{Text: "Asynchronous invocations run in no order. Put a FIFO queue in between."}
}
