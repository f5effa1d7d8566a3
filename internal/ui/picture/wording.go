package picture

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// wording is how one kind of event is drawn and put in words.
type wording struct {
	kind  result.Kind
	state State
	words string
}

// wordings has every kind of result.Event, from the least important to the most.
var wordings = []wording{
	{result.Replicas, "", "{log} has replicas on {nodes}"},
	{result.Create, "", "the group is created"},
	{result.Launch, "", "{worker} is created"},
	{result.Join, "", "{worker} starts"},
	{result.Assign, "", "{worker} takes {partition}"},
	{result.Copy, Waiting, "arrives"},
	{result.Publish, Waiting, "published to {topic}"},
	{result.Send, Running, "sent"},
	{result.Replicate, Running, "node {node} has copied {offset} records of {log}"},
	{result.Append, Running, "written to node {node}, the leader"},
	{result.Commit, Acked, "{log} is committed up to record {offset}"},
	{result.Confirm, Acked, "confirmed to the producer"},
	{result.CommitTransaction, Acked, "the transaction commits"},
	{result.Requeue, Waiting, "ready for delivery"},
	{result.Deliver, Running, "delivered to {worker}, attempt {attempt}"},
	{result.Start, Running, "{worker} starts on it"},
	{result.Succeed, Acked, "{worker} succeeds"},
	{result.Ack, Acked, "acknowledged"},
	{result.Deduplicate, Duplicate, "deduplicated"},
	{result.Drop, Failed, "leaves the buffer of {worker} without running"},
	{result.Fail, Failed, "{worker} fails"},
	{result.SendError, Failed, "the send fails"},
	{result.Resend, Failed, "sent again, attempt {attempt}"},
	{result.Abort, Lost, "interrupted on {worker}"},
	{result.Timeout, Failed, "times out on {worker}"},
	{result.Reopen, Waiting, "to be read again"},
	{result.Park, Waiting, "kept, but not delivered again"},
	{result.Unrouted, Lost, "reaches no group"},
	{result.Refuse, Lost, "refused by {topic}"},
	{result.AbortTransaction, Failed, "the transaction aborts"},
	{result.GiveUp, Failed, "the producer gives up"},
	{result.DeadLetter, Dead, "dead-lettered"},
	{result.Lose, Lost, "lost"},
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
	{result.DropConfirmsEnd, "", "answers reach the producer again"},
	{result.DropConfirms, "", "answers to the producer begin to be lost"},
	{result.InSync, "", "{log} is now written to {nodes}"},
	{result.Truncate, Lost, "{log} is cut back to {offset} records"},
	{result.Leader, "", "node {node} now leads {log}"},
	{result.LoseConfirmed, Lost, "lost, although it was confirmed"},
	{result.NodeChange, "", "node {node} {state}"},
}

var nodeChanges = map[result.NodeState]string{
	result.NodeUp: "is back", result.NodeIsolated: "is cut off from the others", result.NodePaused: "freezes",
	result.NodeKilled: "is killed", result.NodePoweredOff: "loses power",
}

// importance ranks the events of one instant.
func importance(e *result.Event) int {
	kind := e.Kind
	if e.Duplicate {
		kind = result.Reopen
	}
	return slices.IndexFunc(wordings, func(t wording) bool { return t.kind == kind })
}

// Describe returns the state that an event is drawn in, and what happened.
func Describe(r *replay.Run, e *result.Event) (State, string) {
	t := wording{words: string(e.Kind)}
	switch i := importance(e); {
	case e.Duplicate && e.Kind == result.Append:
		t = wording{state: Duplicate, words: "written to node {node} a second time"}
	case e.Duplicate:
		t = wording{state: Duplicate, words: "{worker} succeeds again: a duplicate"}
	case e.Kind == result.Leader && e.Node == 0:
		t.words = "{log} has no leader"
	case i >= 0:
		t = wordings[i]
	}
	log := cmp.Or(e.Group, e.Topic)
	if c := r.End.Cluster; c != nil && len(c.Logs) == 1 {
		log = "the log"
	} else if e.Partition > 0 {
		log += " " + PartitionName(e.Partition)
	}
	text := strings.NewReplacer("{worker}", "worker "+strconv.Itoa(e.Worker), "{attempt}", strconv.Itoa(e.Attempt),
		"{partition}", PartitionName(e.Partition), "{topic}", e.Topic, "{log}", log, "{offset}", words.Count(e.Offset),
		"{node}", strconv.Itoa(e.Node), "{nodes}", nodeList(e.Nodes), "{state}", nodeChanges[e.State]).Replace(t.words)
	if e.Kind == result.Copy && e.Partition > 0 {
		text += " in " + PartitionName(e.Partition)
	}
	return t.state, text + cause(e)
}

func cause(e *result.Event) string {
	if e.Cause == "" || e.Cause == "failure" || e.Kind == result.Requeue || e.Cause == "failover" && e.Kind == result.Leader {
		return ""
	}
	return " (" + strings.ReplaceAll(e.Cause, "-", " ") + ")"
}

func nodeList(nodes []int) string {
	var numbers []string
	for _, node := range nodes {
		numbers = append(numbers, strconv.Itoa(node))
	}
	switch len(nodes) {
	case 0:
		return "no node"
	case 1:
		return "node " + numbers[0]
	}
	return "nodes " + words.List(numbers)
}

// Instant writes a time to the millisecond, since events that differ by one differ in order.
func Instant(ms float64) string {
	return strings.TrimSuffix(strings.TrimRight(words.Fixed(ms/1000, 3), "0"), ".") + "\u00a0s"
}

// Caption describes the most important of the latest events.
func Caption(r *replay.Run, atMS float64) markup.HTML {
	if r.Sampled() {
		return markup.F("This run is too long to follow event by event, so it is shown at %d even steps.", replay.Samples)
	}
	past := r.Between(-1, atMS)
	if len(past) == 0 {
		return "Nothing has happened yet."
	}
	return captionOf(r, r.Between(math.Nextafter(past[len(past)-1].AtMS, -1), atMS))
}

// ClusterCaption describes the latest thing that happened to a node or to who leads.
func ClusterCaption(r *replay.Run, atMS float64) markup.HTML {
	var latest []result.Event
	for _, e := range r.Milestones {
		if e.AtMS > atMS {
			break
		}
		if len(latest) > 0 && e.AtMS > latest[0].AtMS {
			latest = nil
		}
		// The rows show who is in sync, so that is said only if nothing else has happened.
		if latest == nil || e.Kind != result.InSync {
			latest = append(latest, e)
		}
	}
	if latest == nil {
		return "No node has failed so far."
	}
	var happened []string
	for _, e := range latest[max(len(latest)-2, 0):] {
		_, text := Describe(r, &e)
		happened = append(happened, text)
	}
	return markup.F("<b>%s</b> %s", Instant(latest[0].AtMS), strings.Join(happened, "; "))
}

func captionOf(r *replay.Run, events []result.Event) markup.HTML {
	e := slices.MaxFunc(events, func(a, b result.Event) int { return cmp.Compare(importance(&a), importance(&b)) })
	var who []string
	if e.Group != "" {
		who = append(who, e.Group)
	}
	if e.Message > 0 {
		who = append(who, "message "+strconv.Itoa(e.Message))
	}
	_, text := Describe(r, &e)
	return markup.F(`<b>%s</b> %s%s%s`, Instant(e.AtMS), strings.Join(who, ", "), markup.If(who != nil, ": "), text)
}
