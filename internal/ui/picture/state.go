// Package picture draws a run from package replay as HTML and SVG: the flow of
// messages between boxes, a timeline of attempts, a summary sentence and the
// findings. It is the one renderer of the demos and the playground.
package picture

import (
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// State is how a message looks. Each state has one shape here, and one colour of the same name in the style sheet.
type State string

// These are all the states.
const (
	Waiting   State = "waiting"
	Running   State = "running"
	Acked     State = "acked"
	Failed    State = "failed"
	Duplicate State = "duplicate"
	Dead      State = "dead"
	Lost      State = "lost"
)

// EndStates lists the states in which a copy can end a run, in the order in which they are shown.
var EndStates = []State{Acked, Duplicate, Dead, Lost, Waiting}

// Ending says in words how a copy in one of the EndStates ended.
func (s State) Ending() string {
	return map[State]string{Waiting: "still held", Acked: "acked", Duplicate: "handled again", Dead: "dead-lettered", Lost: "lost"}[s]
}

var statusStates = [...]State{
	replay.Ready: Waiting, replay.InFlight: Running, replay.Retrying: Failed, replay.Parked: Waiting,
	replay.Acked: Acked, replay.DeadLettered: Dead, replay.Lost: Lost,
}

func stateOf(c replay.Copy) State {
	if c.HandledAgain() {
		return Duplicate
	}
	return statusStates[c.Status]
}

// EndState is the one of EndStates that a copy has when the run is over.
func EndState(c replay.Copy) State {
	if !c.Status.Settled() {
		return Waiting
	}
	return stateOf(c)
}

// shapes draws each state in a box of 10 by 10, starting from the centre of the box.
var shapes = map[State]string{
	Waiting:   "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
	Running:   "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
	Acked:     "m-3.5-3.5h7v7h-7z",
	Failed:    "m0-4.5l4.5 8h-9z",
	Duplicate: "m-3.7 0a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0m2.4 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0",
	Dead:      "m0-4.7l4.7 4.7l-4.7 4.7l-4.7-4.7z",
	Lost:      "m-3-3l6 6m0-6l-6 6",
}

// Icon draws the state's shape at the size of a letter.
func (s State) Icon() markup.HTML {
	if s == "" {
		return `<svg class="sim-icon" aria-hidden="true"></svg>`
	}
	return markup.F(`<svg class="sim-icon" viewBox="0 0 10 10" aria-hidden="true"><path class="is-%s" d="M5 5%s"/></svg>`, s, shapes[s])
}

// decorative hides a drawing from screen readers, because the text beside it says the same.
var decorative = markup.A("aria-hidden", true)

func actorIcon(actor string) markup.HTML {
	path := "M2 3h12v10H2zM5 6.5l2 1.5l-2 1.5M8.5 10h2.5"
	if actor == "person" {
		path = "M5.2 5a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0M2.5 14.5a5.5 4.7 0 0 1 11 0"
	}
	return markup.F(`<svg class="sim-actor" viewBox="0 0 16 16" aria-hidden="true"><path d="%s"/></svg>`, path)
}
