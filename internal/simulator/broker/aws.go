package broker

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/filter"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

func init() {
	models["sqs"] = &Model{Topic: hosted, Group: standardQueue}
	models["sqs-fifo"] = &Model{Topic: hosted, Group: fifoQueue, Producer: fifoSender}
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
	g.Sharing = sharedQueue(g.Set.Count(settings.MaxInFlight))
	g.sqsQueue(engine.LateHonoured)
	g.Failure.DeadLetterKeepsClock = true
	g.KeepOrder = Advice{Text: "A standard queue promises no order. A FIFO queue locks each message group."}
	if g.Set.Broker.ID == "sqs" {
		g.KeepOrder.Changes = []scenario.Change{{Path: "broker", Value: "sqs-fifo"}}
	}
}

func fifoQueue(g *Group) {
	g.Sharing = engine.Competing{KeyLock: engine.BatchPerKey, MaxInFlight: g.Set.Count(settings.MaxInFlight)}
	g.sqsQueue(engine.LateRefused)
	g.Set.Accept(settings.Ordered, "true")
	if most, err := scenario.ParseCount(g.Set.Fact("fifo_batch")); err == nil && g.Function != nil && g.Prefetch > int(most) {
		g.Set.Refuse(settings.Batch, "Lambda takes at most "+most.String()+" messages at once from a FIFO queue, except in provisioned mode. The run uses it as given.")
	}
}

func fifoSender(s *settings.Set) {
	if !s.Has(settings.Delay) {
		s.Refuse(settings.Delay, "A FIFO queue has a delay for the whole queue only, and fails a send that brings its own. The run sends without it.")
	}
}

func (g *Group) sqsQueue(late engine.LateAck) {
	s := g.Set
	s.Support(settings.MaxInFlight, settings.Retention, settings.QueueDelay)
	g.Store.Retention = s.Duration(settings.Retention)
	g.Store.Delay = min(s.Duration(settings.QueueDelay), engine.Horizon)
	g.setLease(late)
	if s.SupportUnlisted(settings.Runner); s.Text(settings.Runner) == "lambda" {
		g.pollForLambda()
	} else {
		g.setIntake(engine.Pull)
	}
	s.Accept(settings.Invoke, "poll")

	// A worker that fails does nothing, unless it sets the visibility to its own delay.
	if g.setBackoff(); g.Failure.Response == engine.Nack && !s.Given(settings.RetryDelay) {
		g.Failure.Response = engine.Silence
	}
	g.Failure.DeadLetter = g.Failure.DeadLetter || s.IsNative(settings.MaxDeliveries)
	g.limitForDeadLetters(engine.AtHandOut)
	// A dead-letter queue that the scenario does not describe is given no less retention than its source.
	g.Failure.DeadLetterRetention = max(g.Store.Retention, s.DefaultDuration(settings.Retention))
}

// limitForDeadLetters applies a limit that the broker has only as part of a dead-letter policy.
func (g *Group) limitForDeadLetters(check engine.Checkpoint) {
	if g.Failure.DeadLetter || g.Set.Given(settings.MaxDeliveries) {
		g.limitTries(check)
	}
	if g.Failure.DeadLetter {
		g.Set.RequireLimit(settings.MaxDeliveries)
	} else if g.Failure.MaxTries != engine.Unlimited {
		g.LimitInCode = true
		g.Set.LeaveToApplication(settings.MaxDeliveries, "without dead letters the broker has no limit, so your own code must discard the message")
	}
}

// target is an SNS subscription or an EventBridge rule. The hand-off to it never
// fails in a run, so the settings that guard that hop never come into play.
func target(g *Group) {
	s := g.Set
	for _, key := range []settings.Key{settings.HandoffRetries, settings.HandoffDeadLetter} {
		s.Caveat(key, "guards only the hand-off from "+s.Broker.Name+" to its target, which never fails in a run. It does not catch a failure in a worker")
	}
	if s.SupportUnlisted(settings.Invoke); s.Text(settings.Invoke) == "async" {
		g.invokeAsync()
		return
	}
	standardQueue(g)
}
