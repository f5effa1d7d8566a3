package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
)

func init() {
	models["sqs"] = &Model{Topic: hosted, Group: standardQueue}
	models["sqs-fifo"] = &Model{Topic: hosted, Group: fifoQueue}
	models["sns"] = &Model{Topic: hosted, Group: target, Filter: filterPolicy}
	models["eventbridge"] = &Model{
		Topic: hosted, Group: target,
		Filter: func(source any, _ Scope) (filter.Filter, error) { return filter.EventBridge(source) },
	}
}

func hosted(t *Topic) { t.Hosted = true }

func filterPolicy(source any, s Scope) (filter.Filter, error) {
	if s.Target == "body" {
		return filter.SNSBody(source)
	}
	return filter.SNSAttributes(source)
}

func standardQueue(g *Group) {
	g.Sharing = inTurn(g.Set.Count("max_in_flight"))
	g.sqsQueue(engine.LateHonoured)
	g.KeepOrder = Advice{Text: "A standard queue promises no order. A FIFO queue locks each message group."}
	if g.Set.Broker.ID == "sqs" {
		g.KeepOrder.Changes = []scenario.Change{{Path: "broker", Value: "sqs-fifo"}}
	}
}

func fifoQueue(g *Group) {
	g.Sharing = engine.Competing{KeyLock: engine.BatchPerKey, MaxInFlight: g.Set.Count("max_in_flight")}
	g.sqsQueue(engine.LateRefused)
	g.Set.Imply("ordered", "true")
}

func (g *Group) sqsQueue(late engine.LateAck) {
	s := g.Set
	g.Store.Retention = s.Duration("retention")
	g.Store.Delay = min(s.Duration("queue_delay"), engine.Horizon)
	g.lease(late)
	if s.Allow("runner"); s.Text("runner") == "lambda" {
		g.pollForLambda()
	} else {
		g.take(engine.Pull)
	}
	s.Imply("invoke", "poll")

	// A worker that fails does nothing, unless it sets the visibility to its own delay.
	if g.backOff(); g.Failure.Response == engine.Nack && !s.Given("retry_delay") {
		g.Failure.Response = engine.Silence
	}
	g.Failure.DeadLetter = g.Failure.DeadLetter || s.IsNative("max_deliveries")
	g.limitForDeadLetters(engine.AtHandOut)
}

// limitForDeadLetters reads a limit that the broker has only as part of a dead-letter policy.
func (g *Group) limitForDeadLetters(check engine.Checkpoint) {
	if g.Failure.DeadLetter || g.Set.Given("max_deliveries") {
		g.limit(check)
	}
	if !g.Failure.DeadLetter && g.Failure.MaxTries != engine.Unlimited {
		g.Set.LeaveToApplication("max_deliveries", "without dead letters the broker has no limit, so your own code must discard the message")
	}
}

// target is a subscription or a rule. The hand-off to it never fails here, so
// the settings that guard that hop are read and have no effect.
func target(g *Group) {
	s := g.Set
	s.Text("handoff_retries")
	s.Text("handoff_dead_letter")
	if s.Allow("invoke"); s.Text("invoke") == "async" {
		g.invokeAsync()
		return
	}
	standardQueue(g)
}
