package audit

import (
	"slices"
	"strconv"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

const (
	// mostMessages bounds what each producer sends in a trial.
	mostMessages = 20
	// leastTime is given to a handler that takes none, as no fault could land in the middle of it.
	leastTime = 100 * time.Millisecond
)

// sendAtOnce has every producer send all that it has at its start.
var sendAtOnce = []scenario.Change{{Path: "producers.*.rate"}, {Path: "producers.*.ramp"}, {Path: "producers.*.arrivals"}}

// withoutFaults returns the changes that take a scenario's own faults out and cut its workload down.
func withoutFaults(s *scenario.Scenario, p *plan.Plan) (changes []scenario.Change) {
	set := func(path string, value any) { changes = append(changes, scenario.Change{Path: path, Value: value}) }
	if len(s.Expect) > 0 {
		set("expect", nil)
	}
	if len(s.Events) > 0 {
		set("events", nil)
	}
	for i, producer := range s.Producers {
		path, curved := "producers."+strconv.Itoa(i+1)+".", producer.Rate != nil && producer.Rate.Curve != nil
		if producer.For != nil {
			set(path+"for", nil) // which excludes count
		}
		if curved {
			set(path+"rate", producer.Rate.Rate.String())
			set(path+"ramp", nil)
		}
		if producer.Count > mostMessages || producer.For != nil || curved {
			set(path+"count", min(producer.Count, mostMessages))
		}
	}
	for i, g := range s.Groups {
		h, path := g.Handler, p.Groups[i].Set.Path+".handler."
		if h.FailRate != 0 || h.Poison != nil || h.FailFirst != nil || h.Capacity != nil || h.Crash != nil {
			for _, key := range []string{"fail_rate", "poison", "fail_first", "capacity", "crash"} {
				set(path+key, nil)
			}
		}
		if longestTime(h) == 0 && p.Groups[i].Workers > 0 {
			set(path+"time", leastTime)
		}
	}
	return changes
}

func longestTime(h scenario.Handler) time.Duration {
	return slices.Max(append([]time.Duration{0}, h.Time.Values...))
}
