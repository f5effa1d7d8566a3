package figure

import (
	"cmp"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
)

// Film is a run slowed or hastened to be watched: the hops that a sample of its
// messages made between the boxes of the flow view.
type Film struct {
	Hops []Hop `json:"hops"`
	// HopMS is how long each takes.
	HopMS int `json:"hop_ms"`
	// Sprites holds the drawing of a message in each state that a hop names.
	Sprites map[state]markup.HTML `json:"sprites"`
}

// Hop is one journey along a wire, between two data-node names.
type Hop struct {
	AtMS  int    `json:"at_ms"`
	From  string `json:"from"`
	To    string `json:"to"`
	State state  `json:"state"`
	// Back says that the message goes from To to From.
	Back bool `json:"back,omitempty"`
}

const (
	filmMS         = 12_000
	hopMS          = 700
	hopGapMS       = 160
	filmedMessages = 40
	// filmedHops bounds what one copy adds, in case it loops.
	filmedHops = 12
)

func film(r *run) Film {
	f := Film{HopMS: hopMS, Sprites: map[state]markup.HTML{running: running.icon(), failed: failed.icon()}}
	type traveller struct {
		message int
		group   string
	}
	arrived, hops := map[traveller]int{}, map[traveller]int{}
	wireFree := map[string]int{}
	filmed := filmedSample(r.result.Published)
	length := float64(min(filmMS, 2000+600*r.result.Published))

	for _, e := range r.events {
		if !filmed(e.Message) {
			continue
		}
		hop := Hop{From: groupNode(e.Group), To: workerNode(e.Group, e.Worker), State: running}
		switch e.Kind {
		case "publish":
			hop.From, hop.To = sourceNode(e.Topic), topicNode(e.Topic)
		case "copy":
			hop.From, hop.To = topicNode(r.group(e.Group).topic.Name), groupNode(e.Group)
		case "deliver":
		case "fail", "timeout", "abort":
			hop.State, hop.Back = failed, true
		default:
			continue
		}
		who := traveller{e.Message, e.Group}
		if hops[who]++; hops[who] > filmedHops {
			continue
		}
		// On screen a hop takes time, so it waits for the one before it and for room on the wire.
		hop.AtMS = max(int(e.AtMS/max(r.result.ElapsedMS, 1)*length),
			arrived[who], arrived[traveller{message: e.Message}], wireFree[hop.To])
		arrived[who], wireFree[hop.To] = hop.AtMS+hopMS, hop.AtMS+hopGapMS
		f.Hops = append(f.Hops, hop)
	}
	slices.SortStableFunc(f.Hops, func(a, b Hop) int { return cmp.Compare(a.AtMS, b.AtMS) })
	return f
}

// filmedSample picks messages by the golden ratio, which spreads them evenly.
// Every nth would fall on the same worker each time.
func filmedSample(published int) func(message int) bool {
	const golden = 0x9e3779b9
	return func(message int) bool {
		return message > 0 && uint64(uint32(message)*golden)*uint64(published)>>32 < filmedMessages
	}
}
