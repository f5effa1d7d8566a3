package findings

import (
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/settings"
)

// The findings about rules that only some brokers have, and about what a run cannot know.
var (
	SettingRefused     = declare("setting-refused", Serious, "migrating", "settings-that-do-not-carry-over", "The broker or its client would refuse a setting, or a combination of settings")
	NotModelled        = declare("not-modelled", Note, "migrating", "settings-that-do-not-carry-over", "The run depends on something that the simulator leaves out or has to assume")
	ambiguousValue     = declare("ambiguous-value", Warning, "migrating", "settings-that-do-not-carry-over", "A value in the scenario can be read in two ways")
	offsetsExpired     = declare("offsets-expired", Serious, "durability-and-replay", "where-a-new-group-starts", "A group was empty for so long that its offsets were deleted")
	deadLetterRefused  = declare("dead-letter-refused", Serious, "dead-letters", "without-a-dead-letter-queue", "A full dead-letter queue refused dead letters")
	deadLettersExpired = declare("dead-letters-expired", Serious, "dead-letters", "alerts-and-redrive", "Dead letters reached the end of their retention")
	deadLettersKept    = declare("dead-letters-kept", Warning, "dead-letters", "without-a-dead-letter-queue", "Dead letters stayed in their queue, as no other would take them")
	groupLostInRestart = declare("group-lost-in-restart", Serious, "durability-and-replay", "restarts", "A restart deleted a group")
	redeliveredAll     = declare("redelivered-all", Warning, "retries", "retry-loops", "One retry brought back every message that the worker held")
	functionDisabled   = declare("function-disabled", Serious, "dead-letters", "healthy-messages-in-the-dead-letter-queue", "A function with no reserved concurrency ran nothing")
)

func init() {
	groupChecks = append(groupChecks, (*group).explainRules)
	runChecks = append(runChecks, (*run).explainAmbiguities)
}

func (r *run) explainAmbiguities() {
	for _, w := range r.plan.Scenario.Warnings() {
		r.add(ambiguousValue, "", "On line %d, %s. To be clear, %s.", w.Line, w.What, w.Remedy)
	}
}

// explainRuleLoss explains the losses that follow from one broker's own rule, and says whether this is one.
func (g *group) explainRuleLoss(cause engine.Cause, n int) bool {
	switch {
	case cause == engine.DeadLetterRefused:
		f := g.add(deadLetterRefused, "%s lost: the dead-letter queue behind %s was full and refused %s, and %s does not try again.",
			were(n), g.run.plan.Topics[g.Failure.DeadLetterTo].Name, agree(n, "it", "them"), g.Set.Broker.Name)
		for _, other := range g.run.plan.Groups {
			if other.Store.Overflow == engine.RefuseNew && other.Bindings[0].Topic == g.Failure.DeadLetterTo {
				f.say("Raise %s of %s.", other.Called(settings.MaxLength), other.Name).fix(other.Change(settings.MaxLength, roomFor(g.Copies)))
			}
		}
	case cause == engine.OffsetReset && g.OffsetExpiries > 0:
		g.explainExpiredOffsets(were(n) + " skipped")
	case cause == engine.OffsetReset && g.UncommittedResumes > 0:
		g.add(offsetReset, "%s skipped though still stored: the %s had committed nothing on the partition yet, so %s sent its next reader to the end.",
			were(n), g.term("group"), g.Called(settings.StartFrom)).say("Reset to the earliest message.").fix(g.Change(settings.StartFrom, "earliest"))
	case cause == engine.Retention && g.takesOldDeadLetters():
		g.add(deadLettersExpired, "%s lost: %s (%s) counts from a dead letter's first send, and not from its arrival here.",
			were(n), g.Called(settings.Retention), span(g.Store.Retention)).
			say("Give this queue the longest retention.").fix(g.Change(settings.Retention, g.Set.Longest(settings.Retention)))
	default:
		return cause == engine.Throttled && g.Function.RejectsAll || g.explainClientLoss(cause, n)
	}
	return true
}

// takesOldDeadLetters says whether the group is a dead-letter queue whose messages keep their first enqueue time.
func (g *group) takesOldDeadLetters() bool {
	for _, other := range g.run.plan.Groups {
		if other.Failure.DeadLetterKeepsClock && other.Failure.DeadLetterTo == g.Bindings[0].Topic {
			return g.Store.Retention != engine.Never
		}
	}
	return false
}

// explainRuleRepeats is explainRuleLoss for duplicates.
func (g *group) explainRuleRepeats(cause engine.Cause, repeats string) bool {
	switch cause {
	case engine.OffsetsExpired:
		g.explainExpiredOffsets(repeats)
	case engine.Throttled:
		g.explainThrottles(g.add(throttled, "%s: a throttled batch started so late that %s ran out while it was at work.", repeats, g.Called(settings.AckTimeout)))
	case engine.NotYetDue:
		// explainClient says it, whether or not anything ran twice.
	case engine.RedeliveredAll:
		g.add(redeliveredAll, "%s: with this %s, a nack or a timeout of one message brings back all that the %s has not acknowledged, even one that is in its handler.",
			repeats, g.Called(settings.Subscription), g.term("worker")).
			say("Use Key_Shared, which sends one message again and keeps each key with one consumer.").fix(g.Change(settings.Subscription, "key_shared"))
	default:
		return false
	}
	return true
}

func (g *group) explainExpiredOffsets(effect string) {
	kept := g.Sharing.(engine.Owned).Membership.OffsetsRetention
	f := g.add(offsetsExpired, "%s: the %s was empty for longer than offsets.retention.minutes (%s), so its offsets were deleted and %s decided where it went on.",
		effect, g.term("group"), span(kept), g.Called(settings.StartFrom))
	if g.can(settings.OffsetsRetention) {
		enough := roundUp(max(g.run.EndedAt, times(kept, 2)))
		f.say("Keep offsets for %s.", span(enough)).fix(g.Change(settings.OffsetsRetention, enough))
	}
}

func (g *group) explainRules() {
	if n := g.DeadLettersExpired; n > 0 {
		clock := "its arrival there"
		if g.Failure.DeadLetterKeepsClock {
			clock = "its first send"
		}
		g.add(deadLettersExpired, "The redrive came too late for %s. The run assumes that the dead-letter queue has a %s of %s, which counts for each message from %s.",
			plural(n, "dead letter"), g.Called(settings.Retention), span(g.Failure.DeadLetterRetention), clock)
	}
	if n := g.DeadLettersKept; n > 0 {
		g.add(deadLettersKept, "%s kept in this queue, because nothing bound to %s would take a dead letter and %s is at-least-once. The broker tries again every few minutes, which the run does not.",
			were(n), g.run.plan.Topics[g.Failure.DeadLetterTo].Name, g.Called(settings.DeadLetterStrategy))
	}
	if g.Events[engine.Delete][engine.Restarted] > 0 {
		g.explainGroupLost()
	}
	if g.Function != nil && g.Function.RejectsAll && g.Copies > 0 {
		fate := "discarded"
		if g.Failure.DeadLetter {
			fate = "dead-lettered"
		}
		g.add(functionDisabled, "%s %s on arrival: with %s at 0, Lambda neither runs an asynchronous event nor retries it.",
			were(g.Copies), fate, g.Called(settings.ReservedConcurrency)).say("Reserve some concurrency.").fix(g.Change(settings.ReservedConcurrency, 1))
	}
}

func (g *group) explainGroupLost() {
	f := g.add(groupLostInRestart, "The restart deleted the %s, which was only in memory (%s).", g.term("group"), g.Called(settings.Storage))
	if log := g.Topic.Log; log != nil && log.Forgotten {
		f.say("The %s went with it, and publishes fail until someone creates that again, which the run never does.", g.term("topic"))
	} else {
		f.say("Reads fail with NOGROUP until a worker creates it again, which the run does only when a worker starts.")
	}
	f.say("Store on disk.").fix(g.Change(settings.Storage, "disk")).costs("each message is written to disk")
}
