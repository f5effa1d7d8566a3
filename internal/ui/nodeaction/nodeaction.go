// Package nodeaction turns what a reader does to a node at the playhead into changes to a scenario's events.
package nodeaction

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

// Revive ends every fault that a node has.
const Revive scenario.Fault = "revive"

// Action is one thing done to a node. A fault lasts until the node is revived.
type Action struct {
	// Kind is one of the faults of nodes, or Revive.
	Kind scenario.Fault `json:"kind"`
	Node int            `json:"node"`
	AtMS float64        `json:"at_ms"`
}

// Changes returns the PATH=VALUE changes that carry out the actions, one after another.
func Changes(s *scenario.Scenario, actions ...Action) ([]string, error) {
	list := eventList{events: slices.Clone(s.Events)}
	for _, a := range actions {
		// Rounding the time up would put the event after the playhead, where it could not be seen yet.
		at := scenario.Duration(time.Duration(math.Floor(a.AtMS)) * time.Millisecond)
		switch {
		case a.Kind == Revive:
			list.revive(a.Node, at)
		case slices.ContainsFunc(scenario.Faults, func(f scenario.FaultRule) bool { return f.Kind == a.Kind && f.Target == scenario.OnNodes }):
			list.put(len(list.events), scenario.Event{At: at, Kind: a.Kind, Nodes: []int{a.Node}})
		default:
			return nil, diag.Errorf("%q is not something that can happen to a node", a.Kind)
		}
	}
	return list.changes, nil
}

// eventList holds events as the changes so far leave them.
type eventList struct {
	events  []scenario.Event
	changes []string
}

func path(i int) string { return "events." + strconv.Itoa(i+1) }

// put replaces a node event, or adds one after the last.
func (l *eventList) put(i int, e scenario.Event) {
	l.events = slices.Replace(l.events, i, min(i+1, len(l.events)), e)
	var numbers []string
	for _, node := range e.Nodes {
		numbers = append(numbers, strconv.Itoa(node))
	}
	value := strings.Join(numbers, ", ")
	if len(numbers) > 1 {
		value = "[" + value + "]"
	}
	if e.For != nil {
		value += ", for: " + e.For.String()
	}
	l.changes = append(l.changes, path(i)+"={at: "+e.At.String()+", "+string(e.Kind)+": "+value+"}")
}

func (l *eventList) revive(node int, at scenario.Duration) {
	for i, e := range slices.Backward(slices.Clone(l.events)) {
		if !slices.Contains(e.Nodes, node) || e.At > at || e.For != nil && *e.For <= at-e.At {
			continue
		}
		others, own := e, e
		others.Nodes = slices.DeleteFunc(slices.Clone(e.Nodes), func(n int) bool { return n == node })
		own.Nodes, own.For = []int{node}, new(at-e.At)
		switch shared, lasted := len(others.Nodes) > 0, at > e.At; {
		case shared && lasted:
			l.put(i, others)
			l.put(len(l.events), own)
		case shared:
			l.put(i, others)
		case lasted:
			l.put(i, own)
		default:
			l.events, l.changes = slices.Delete(l.events, i, i+1), append(l.changes, path(i)+"=null")
		}
	}
}
