package playground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

// wording is how one kind of event is drawn and put in words.
type wording struct {
	kind  result.Kind
	state picture.State
	words string
}

// wordings has every kind of result.Event, from the least important to the most.
var wordings = []wording{
	{result.Create, "", "the group is created"},
	{result.Launch, "", "{worker} is created"},
	{result.Join, "", "{worker} starts"},
	{result.Assign, "", "{worker} takes {partition}"},
	{result.Copy, picture.Waiting, "arrives"},
	{result.Publish, picture.Waiting, "published to {topic}"},
	{result.Requeue, picture.Waiting, "ready for delivery"},
	{result.Deliver, picture.Running, "delivered to {worker}, attempt {attempt}"},
	{result.Start, picture.Running, "{worker} starts on it"},
	{result.Succeed, picture.Acked, "{worker} succeeds"},
	{result.Ack, picture.Acked, "acknowledged"},
	{result.Deduplicate, picture.Duplicate, "deduplicated"},
	{result.Drop, picture.Failed, "leaves the buffer of {worker} without running"},
	{result.Fail, picture.Failed, "{worker} fails"},
	{result.Abort, picture.Lost, "interrupted on {worker}"},
	{result.Timeout, picture.Failed, "times out on {worker}"},
	{result.Reopen, picture.Waiting, "to be read again"},
	{result.Park, picture.Waiting, "kept, but not delivered again"},
	{result.Unrouted, picture.Lost, "reaches no group"},
	{result.Refuse, picture.Lost, "refused by {topic}"},
	{result.DeadLetter, picture.Dead, "dead-lettered"},
	{result.Lose, picture.Lost, "lost"},
	{result.Rebalance, "", "the group rebalances"},
	{result.Leave, "", "{worker} shuts down"},
	{result.ScaleDown, "", "the autoscaler removes workers"},
	{result.ScaleUp, "", "the autoscaler adds workers"},
	{result.DeployEnd, "", "the deploy ends"},
	{result.DeployStart, "", "a deploy begins"},
	{result.DegradeEnd, "", "the dependency recovers"},
	{result.DegradeStart, "", "the dependency is degraded"},
	{result.AddPartitions, "", "{topic} gets more partitions"},
	{result.Kill, "", "{worker} is killed, as its grace period has run out"},
	{result.Evict, "", "{worker} is evicted from the group"},
	{result.Recover, "", "{worker} is back"},
	{result.Resume, "", "{worker} resumes"},
	{result.OutageEnd, "", "the outage ends"},
	{result.Stall, "", "{worker} stalls"},
	{result.Crash, "", "{worker} crashes"},
	{result.OutageStart, "", "an outage begins"},
	{result.Delete, "", "the group is deleted"},
	{result.Restart, "", "the broker restarts"},
}

// importance ranks the events of one instant.
func importance(e *result.Event) int {
	kind := e.Kind
	if e.Duplicate {
		kind = result.Reopen
	}
	return slices.IndexFunc(wordings, func(t wording) bool { return t.kind == kind })
}

// describe returns the state that an event is drawn in, and what happened.
func describe(e *result.Event) (state picture.State, words string) {
	t := wording{words: string(e.Kind)}
	if i := importance(e); e.Duplicate {
		t = wording{state: picture.Duplicate, words: "{worker} succeeds again: a duplicate"}
	} else if i >= 0 {
		t = wordings[i]
	}
	words = strings.NewReplacer("{worker}", "worker "+strconv.Itoa(e.Worker), "{attempt}", strconv.Itoa(e.Attempt),
		"{partition}", picture.PartitionName(e.Partition), "{topic}", e.Topic).Replace(t.words)
	if e.Kind == result.Copy && e.Partition > 0 {
		words += " in " + picture.PartitionName(e.Partition)
	}
	if e.Cause != "" && e.Cause != "failure" && e.Kind != result.Requeue {
		words += " (" + strings.ReplaceAll(e.Cause, "-", " ") + ")"
	}
	return t.state, words
}

// instant writes a time to the millisecond, since events that differ by one differ in order.
func instant(ms float64) string {
	return strings.TrimSuffix(strings.TrimRight(words.Fixed(ms/1000, 3), "0"), ".") + "\u00a0s"
}
