package figure

import (
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// state is a message's state, named as its colour is in the style sheet.
type state string

const (
	held      state = "waiting"
	running   state = "running"
	acked     state = "acked"
	failed    state = "failed"
	duplicate state = "duplicate"
	dead      state = "dead"
	lost      state = "lost"
)

// endStates maps the events that settle a copy to the state they leave it in.
var endStates = map[string]state{"ack": acked, "dead-letter": dead, "lose": lost}

// marks are the states in which a copy can end, in the order they are listed.
var marks = []state{acked, duplicate, dead, lost, held}

var stateWords = map[state]string{
	held: "still held", acked: "acked", duplicate: "handled again", dead: "dead-lettered", lost: "lost",
}

// shapes draws each state in a box of 10 by 10, from a pen at the box's centre.
var shapes = map[state]string{
	held:      "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
	running:   "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
	acked:     "m-3.5-3.5h7v7h-7z",
	failed:    "m0-4.5l4.5 8h-9z",
	duplicate: "m-3.7 0a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0m2.4 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0",
	dead:      "m0-4.7l4.7 4.7l-4.7 4.7l-4.7-4.7z",
	lost:      "m-3-3l6 6m0-6l-6 6",
}

// icon is a state's shape, the size of a letter.
func (s state) icon() markup.HTML {
	return markup.F(`<svg class="sim-icon" viewBox="0 0 10 10" aria-hidden="true"><path class="is-%s" d="M5 5%s"/></svg>`, s, shapes[s])
}

// The drawings of who does the work.
const (
	systemIcon markup.HTML = `<svg class="sim-actor" viewBox="0 0 16 16" aria-hidden="true"><path d="M2 3h12v10H2zM5 6.5l2 1.5l-2 1.5M8.5 10h2.5"/></svg>`
	personIcon markup.HTML = `<svg class="sim-actor" viewBox="0 0 16 16" aria-hidden="true"><path d="M5.2 5a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0M2.5 14.5a5.5 4.7 0 0 1 11 0"/></svg>`
)
