package demo

import (
	"slices"
	"sort"

	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Animation is a run slowed down or sped up to be watched. It has either the hops
// that a sample of the messages made between the boxes of the picture, or the
// simulated times at which the picture is drawn again.
type Animation struct {
	Hops []TimedHop `json:"hops,omitempty"`
	// HopMS is how long each hop takes on screen.
	HopMS int `json:"hop_ms"`
	// TimesMS ends with the end of the run, which is the moment that the picture shows at first.
	TimesMS []float64 `json:"times_ms,omitempty"`
}

// TimedHop is a hop with its time in the animation.
type TimedHop struct {
	AtMS int `json:"at_ms"`
	picture.Hop
}

const (
	longestMS       = 12_000
	hopMS           = 700
	hopGapMS        = 160
	sampledMessages = 40
	// hopsPerCopy bounds what a copy that is retried endlessly adds.
	hopsPerCopy = 12
)

func animate(r *replay.Run) Animation {
	type copyID struct {
		message int
		group   string
	}
	a := Animation{HopMS: hopMS}
	arrived, hops, wireFree := map[copyID]int{}, map[copyID]int{}, map[string]int{}
	length := float64(min(longestMS, 2000+600*r.Result.Published))
	for i := range r.Events {
		e := &r.Events[i]
		id := copyID{e.Message, e.Group}
		if !isSampled(e.Message, r.Result.Published) || hops[id] == hopsPerCopy {
			continue
		}
		hop, ok := picture.HopOf(r, e)
		if !ok {
			continue
		}
		// On screen a hop takes time, so it waits for the one before it and for room on the wire.
		at := max(int(e.AtMS/max(r.Result.ElapsedMS, 1)*length), arrived[id], arrived[copyID{message: e.Message}], wireFree[hop.To])
		arrived[id], wireFree[hop.To] = at+hopMS, at+hopGapMS
		hops[id]++
		after := sort.Search(len(a.Hops), func(i int) bool { return a.Hops[i].AtMS > at })
		a.Hops = slices.Insert(a.Hops, after, TimedHop{at, hop})
	}
	return a
}

// isSampled picks messages by the golden ratio, which spreads them evenly.
// Taking every nth message would land on the same worker each time.
func isSampled(message, published int) bool {
	const golden = 0x9e3779b9
	return message > 0 && uint64(uint32(message)*golden)*uint64(published)>>32 < sampledMessages
}

// stepThrough plays several runs on one clock.
func stepThrough(runs []*replay.Run) Animation {
	const steps = 48
	var times []float64
	for _, r := range runs {
		times = append(times, r.KeyTimes(steps/len(runs))...)
	}
	slices.Sort(times)
	return Animation{TimesMS: slices.Compact(times)}
}
