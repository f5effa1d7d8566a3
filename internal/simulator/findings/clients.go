package findings

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/broker"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// The findings about clients and frameworks.
var (
	assumedClient  = declare("assumed-client", Note, "delivery-guarantees", "ack-nack-commit-and-visibility", "The result depends on the client, and the scenario names none")
	taskFailed     = declare("task-failed", Serious, "dead-letters", "without-a-dead-letter-queue", "A framework acknowledged tasks that had failed")
	interruptedOut = declare("interrupted-too-often", Serious, "dead-letters", "what-the-limit-counts", "Messages were given up on because their worker died or stalled too often")
	killsWorker    = declare("message-kills-worker", Serious, "retries", "retry-loops", "A message killed the worker that ran it")
	delayPastLease = declare("delay-outlasts-timeout", Serious, "expiry-delay-priority", "delay", "A delayed task waited in a worker until its lease ran out")
)

func init() {
	groupChecks = append(groupChecks, (*group).explainClient, (*group).explainAssumedConsumer)
	runChecks = append(runChecks, (*run).explainAssumedProducer)
}

// addConfigLines gives each step of a fix the lines to paste into a client's configuration.
func (r *run) addConfigLines(f finding) {
	for _, candidate := range f.Candidates {
		for i, step := range candidate {
			var lines []string
			for _, change := range step.Changes {
				if line := r.plan.ConfigLine(change); line != "" {
					lines = append(lines, "`"+line+"`")
				}
			}
			if lines != nil {
				candidate[i].Text += " Write " + words.List(lines) + "."
			}
		}
	}
}

// explainClientLoss is explainRuleLoss for the rules of a client.
func (g *group) explainClientLoss(cause engine.Cause, n int) bool {
	switch {
	case cause == engine.TaskFailed:
		g.explainFailedTasks(n)
	case cause == engine.AutoAcked && g.Lease.AckOnStart:
		g.add(AutoAckLoss, "%s lost with %s worker: %s acknowledges a %s just before it runs, unless %s is on.",
			were(n), agree(n, "its", "their"), g.Set.Client.Name, g.term("message"), g.Called(settings.Ack)).
			say("Acknowledge after the work, and make the %s safe to run twice.", g.term("message")).fix(g.ackLate()...)
	case cause == engine.AutoAcked && g.AckAfterWork.Text != "":
		f := g.add(AutoAckLoss, "%s lost: the broker counted %s as done before the handler had succeeded (%s).", were(n), agree(n, "it", "them"), g.Called(settings.Ack))
		if f.say("%s", g.AckAfterWork.Text); g.AckAfterWork.Changes != nil {
			f.fix(g.AckAfterWork.Changes...).or().say("Acknowledge after the work.").fix(g.Change(settings.Ack, "manual"))
		}
	default:
		return cause == engine.Interrupted
	}
	return true
}

func (g *group) ackLate() []scenario.Change {
	if g.Failure.CrashKillsHandler {
		return []scenario.Change{g.Change(settings.Ack, "manual"), g.Change(settings.RequeueOnCrash, true)}
	}
	return []scenario.Change{g.Change(settings.Ack, "manual")}
}

func (g *group) explainFailedTasks(n int) {
	name := g.Set.Client.Name
	switch {
	case g.HandlerCrashes > 0 && g.Failure.CrashKillsHandler:
		g.add(taskFailed, "%s lost: when the process that runs a %s dies, %s acknowledges it even with %s, unless %s is on.",
			were(n), g.term("message"), name, g.Called(settings.Ack), g.Called(settings.RequeueOnCrash)).
			say("Requeue it.").fix(g.ackLate()...).costs("one that always kills its process comes back for ever")
	case g.Failure.MaxTries == 1:
		g.add(taskFailed, "%s lost after one run: %s acknowledges a %s that raises, whatever %s says, and retries only if asked to.",
			were(n), name, g.term("message"), g.Called(settings.Ack)).
			say("Retry it.").fix(g.Change(settings.RetryOn, "Exception"))
	default:
		g.add(taskFailed, "%s lost after %s (%s): %s acknowledges the last failure, so no dead-letter queue of the broker sees it. Record it in the %s's failure handler.",
			were(n), plural(g.Failure.MaxTries, "try"), g.Called(settings.MaxDeliveries), name, g.term("message"))
	}
}

func (g *group) commitsInPoll() bool {
	owned, _ := g.Sharing.(engine.Owned)
	return owned.Membership != nil && owned.Membership.CommitsInPoll
}

// repeatsBatch says whether the run ended in a round of evictions, each before the batch was committed.
func (g *group) repeatsBatch() bool {
	return g.commitsInPoll() && g.result.Evictions > 1 && g.result.Held > 0 && !isFailure(g.LooperCause)
}

func (g *group) adviseRecordCommits(f finding) {
	changes := []scenario.Change{g.Change(settings.Commit, "record")}
	if every := g.Sharing.(engine.Owned).Membership.AutoCommit; every > 0 {
		f.say("Offsets are committed only between batches, and at most every %s (%s).", span(every), g.Called(settings.CommitInterval))
		changes = append(changes, g.Change(settings.Ack, "manual"))
	} else {
		f.say("Offsets are committed only after a whole batch (%s).", g.Called(settings.Commit))
	}
	if !g.Handler.Idempotent {
		f.say("Commit after each record.").fix(changes...).costs("each record waits for its commit").or()
	}
}

func (g *group) explainClient() {
	if n := g.HandlerCrashes; n > 0 {
		g.explainCrashes(n)
	}
	if n := g.Events[engine.DeadLetter][engine.Interrupted] + g.Events[engine.Lose][engine.Interrupted]; n > 0 {
		f := g.add(interruptedOut, "%s given up on after %s that a crash or a timeout cut short, the most that %s allows.",
			were(n), plural(g.Failure.MaxInterruptions, "delivery"), g.interruptionLimit())
		if g.Events[engine.Lose][engine.Interrupted] == 0 {
			f.Severity = Warning
		}
	}
	if n := g.Events[engine.Timeout][engine.NotYetDue]; n > 0 {
		name, lease := g.timeout()
		var delay engine.Time
		for _, p := range g.run.plan.Engine.Producers {
			delay = max(delay, p.Delay)
		}
		enough := roundUp(delay + delay/10 + g.LongestRun)
		g.add(delayPastLease, "%s: a delayed %s waits in a worker, unacknowledged, and its delay of %s outlasts %s (%s).",
			g.timedOut(engine.NotYetDue), g.term("message"), span(delay), name, span(lease)).
			say("Raise %s to %s.", name, span(enough)).fix(g.Change(settings.AckTimeout, enough))
	}
}

// interruptionLimit names the limit that counts the deliveries which a crash or a timeout cuts short.
func (g *group) interruptionLimit() string {
	switch {
	case g.can(settings.MaxStalls):
		return g.Called(settings.MaxStalls)
	case g.Set.Client != nil && g.Failure.Check == engine.AtFailure:
		return "the broker's limit on deliveries"
	}
	return g.Called(settings.MaxDeliveries)
}

// explainCutShort says why messages with nothing wrong in them used up their deliveries.
func (g *group) explainCutShort(f finding, cause engine.Cause) {
	f.say("A delivery that times out or is cut short counts against %s.", g.interruptionLimit())
	if cause == engine.Crashed && g.CutShort > 0 {
		f.say("These only shared a worker with the message that killed it.")
		f.say("Run one at a time in each worker.").fix(g.Change(settings.Concurrency, 1), g.Change(settings.Workers, g.Workers*g.Concurrency))
	}
}

func (g *group) explainCrashes(n int) {
	victim := "its worker"
	if g.Failure.CrashKillsHandler {
		victim = "its process"
	}
	f := g.add(killsWorker, "Message %s killed %s (handler.crash), and there %s in all.", number(g.Crasher), victim, agree(n, "was ", "were ")+plural(n, "such death"))
	if g.CutShort > 0 {
		f.say("%s on other messages died with it, because a worker runs %s at once (%s).", plural(g.CutShort, "run"), number(g.Concurrency), g.Called(settings.Concurrency))
	}
	switch {
	case g.result.Held == 0:
		f.Severity = Warning
	case g.Failure.Check != engine.AtFailure && g.Failure.MaxTries == engine.Unlimited && g.can(settings.MaxDeliveries):
		f.say("Limit its deliveries, and keep it as a dead letter.").fix(g.Change(settings.MaxDeliveries, broker.AdvisedTries), g.Change(settings.DeadLetter, true))
	default:
		f.say("Nothing here counts a crash against it, so it comes back for ever. Count starts in a store outside the worker, and set the message aside after a few.")
	}
}

// explainAssumedConsumer names the rule of the Kafka consumer that a run without a client took, if it mattered.
func (g *group) explainAssumedConsumer() {
	owned, _ := g.Sharing.(engine.Owned)
	m := owned.Membership
	if m == nil || g.Set.Client != nil || g.Set.Given(settings.Commit) || g.result.Evictions+g.Events.Of(engine.Crash) == 0 || g.result.Runs == 0 {
		return
	}
	clients := g.run.plan.ClientsOn(g.Set.Broker.ID)
	if len(clients) == 0 {
		return
	}
	assumed := "a commit after each record (commit: record). The Java client and Spring commit after each batch"
	if m.AutoCommit > 0 {
		assumed = "librdkafka's automatic commit, which covers a record as soon as it is handed to the handler. The Java client commits only inside poll"
	}
	g.add(assumedClient, "The scenario names no client, so the run assumes %s, and so they repeat the whole batch after a crash or an eviction. Set client to %s.",
		assumed, strings.Replace(words.List(clients), " and ", " or ", 1))
}

// explainAssumedProducer names how a run spread messages without a key, where too few were sent for that to be the rule.
func (r *run) explainAssumedProducer() {
	for _, p := range r.plan.Engine.Producers {
		t := r.plan.Topics[p.Topic]
		isFew := int64(p.Count)*broker.SmallRecord < t.StickyBytes*int64(t.Partitions)
		if p.Keys != nil || p.Size != nil || t.Partitions < 2 || p.Count < 2 || !isFew || !r.outrunsOneWorker(p) {
			continue
		}
		if p.BatchedSize > 0 {
			r.add(NotModelled, "", "Messages without a key stay on one partition until they fill %s (%s). These have no size, so the run assumes %s each.",
				t.Set.Name(settings.BatchBytes), scenario.Size(t.StickyBytes), scenario.Size(p.BatchedSize))
		} else if p.Partition == nil {
			r.add(assumedClient, "", "The producer names no client, so the run assumes that messages without a key go to the partitions in turn. "+
				"The Java producer stays on one partition until it has filled %s (%s), which so few small messages may never do. Set client: java on the producer, or give a size.",
				t.Set.Name(settings.BatchBytes), scenario.Size(t.StickyBytes))
		}
		return
	}
}

// outrunsOneWorker says whether a group with a worker for each of several partitions would fall behind if one got all of p's messages.
func (r *run) outrunsOneWorker(p engine.ProducerPlan) bool {
	return slices.ContainsFunc(r.plan.Groups, func(g *broker.Group) bool {
		_, owned := g.Sharing.(engine.Owned)
		times := g.Handler.Time.Values
		return owned && g.Bindings[0].Topic == p.Topic && g.Workers > 1 && len(times) > 0 && times[0] > 0 && (p.Rate == nil || p.Rate.PerSecond()*times[0].Seconds() > 1)
	})
}
