package playground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// telling is how one kind of event is drawn and put in words.
type telling struct{ kind, state, words string }

// tellings has every kind of result.Event, the least remarkable first.
var tellings = []telling{
	{"create", "", "the group is created"},
	{"join", "", "{worker} starts"},
	{"assign", "", "{worker} takes {partition}"},
	{"copy", "waiting", "arrives"},
	{"publish", "waiting", "published to {topic}"},
	{"requeue", "waiting", "ready to be handed out"},
	{"deliver", "running", "handed to {worker}, try {try}"},
	{"start", "running", "{worker} starts on it"},
	{"succeed", "acked", "{worker} succeeds"},
	{"ack", "acked", "acknowledged"},
	{"deduplicate", "duplicate", "dropped as a repeat"},
	{"drop", "failed", "leaves the buffer of {worker} without running"},
	{"fail", "failed", "{worker} fails"},
	{"abort", "lost", "cut short on {worker}"},
	{"timeout", "failed", "times out on {worker}"},
	{"reopen", "waiting", "to be read again"},
	{"park", "waiting", "kept, but offered no more"},
	{"unrouted", "lost", "reaches no group"},
	{"refuse", "lost", "refused by {topic}"},
	{"dead-letter", "dead", "dead-lettered"},
	{"lose", "lost", "lost"},
	{"rebalance", "", "the group rebalances"},
	{"leave", "", "{worker} shuts down"},
	{"evict", "", "{worker} is put out of the group"},
	{"recover", "", "{worker} is back"},
	{"resume", "", "{worker} resumes"},
	{"outage-end", "", "the outage ends"},
	{"stall", "", "{worker} stalls"},
	{"crash", "", "{worker} crashes"},
	{"outage", "", "an outage begins"},
	{"delete", "", "the group is deleted"},
	{"restart", "", "the broker restarts"},
}

// weight ranks the events of one instant.
func weight(e *result.Event) int {
	kind := string(e.Kind)
	if e.Duplicate {
		kind = "reopen"
	}
	return slices.IndexFunc(tellings, func(t telling) bool { return t.kind == kind })
}

// tell returns the state that an event is drawn in, and what happened.
func tell(e *result.Event) (state, words string) {
	t := telling{words: string(e.Kind)}
	if i := weight(e); e.Duplicate {
		t = telling{state: "duplicate", words: "{worker} succeeds again: a duplicate"}
	} else if i >= 0 {
		t = tellings[i]
	}
	words = strings.NewReplacer("{worker}", "worker "+strconv.Itoa(e.Worker), "{try}", strconv.Itoa(e.Attempt),
		"{partition}", partitionName(e.Partition), "{topic}", e.Topic).Replace(t.words)
	if e.Kind == "copy" && e.Partition > 0 {
		words += " in " + partitionName(e.Partition)
	}
	if e.Cause != "" && e.Cause != "failure" && e.Kind != "requeue" {
		words += " (" + strings.ReplaceAll(e.Cause, "-", " ") + ")"
	}
	return t.state, words
}

// partitionName counts from 0, as brokers do.
func partitionName(number int) string { return "P" + strconv.Itoa(number-1) }

// instant writes a time to the millisecond, since events that differ by one differ in order.
func instant(ms float64) string {
	return strings.TrimSuffix(strings.TrimRight(words.Fixed(ms/1000, 3), "0"), ".") + "\u00a0s"
}
