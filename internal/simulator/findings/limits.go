package findings

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
)

var eventLimit = declare("event-limit", Serious, "capacity", "limits-of-the-simulator", "The run was stopped at one of the simulator's own limits")

// aboutTheEnd lists the findings that judge the workload by how things stood when the run ended.
// A run that a limit cut short says nothing about that: the backlog might have drained.
var aboutTheEnd = append([]*Kind{orphanedGroup, backlogNeverDrains, backlogLeft, idleWorkers, sendUnanswered}, slowScaling...)

func (r *run) explainStop() {
	if r.Stop == engine.ReachedUntil && r.Unsent > 0 {
		r.add(backlogLeft, "", "The run ended at %s with %s still to be sent.", span(r.EndedAt), messages(r.Unsent))
	}
	if !r.Stop.IsLimit() {
		return
	}
	r.found = slices.DeleteFunc(r.found, func(f finding) bool { return slices.Contains(aboutTheEnd, Lookup(f.ID)) })
	limit := "events, after " + number(int(r.Events)) + " of them"
	switch r.Stop {
	case engine.ReachedBacklog:
		limit = messages(engine.MaxBacklog) + " held at once"
	case engine.ReachedMemory:
		limit = scenario.Size(r.MemoryLimit).String() + " of memory"
	}
	f := r.add(eventLimit, "", "The run stopped at the simulator's limit of %s. The figures cover only its first %s.", limit, span(r.EndedAt))
	if r.Stop != engine.ReachedEvents {
		return
	}
	if f.Guide = retryLoop.Guide; r.StoodStill { // A loop is the usual way to reach this limit.
		f.say("The clock stood still: most of those events took no time.")
	}
}
