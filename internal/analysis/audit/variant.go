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

// variant is a scenario with changes. They are made twice over: on the value,
// since parsing a large scenario for each trial would be slow, and as text, so
// that the user can replay the trial.
type variant struct {
	*scenario.Scenario
	changes []string
}

func (v variant) clone() variant {
	s := *v.Scenario
	s.Groups, s.Producers = slices.Clone(s.Groups), slices.Clone(s.Producers)
	return variant{&s, slices.Clone(v.changes)}
}

func (v *variant) record(path, value string) { v.changes = append(v.changes, path+"="+value) }

// calmed takes a scenario's own faults out, and cuts its workload down.
func calmed(s *scenario.Scenario, p *plan.Plan) variant {
	v := variant{Scenario: s}.clone()
	if len(s.Expect) > 0 {
		v.Expect = nil
		v.record("expect", "null")
	}
	if len(s.Events) > 0 {
		v.Events = nil
		v.record("events", "null")
	}
	v.Until = nil // each trial sets its own
	for i := range v.Producers {
		if v.Producers[i].Count > mostMessages {
			v.Producers[i].Count = mostMessages
			v.record("producers."+strconv.Itoa(i+1)+".count", strconv.Itoa(mostMessages))
		}
	}
	for i := range v.Groups {
		h, path := &v.Groups[i].Handler, p.Groups[i].Set.Path
		if h.FailRate != 0 || h.Poison != nil || h.FailFirst != nil || h.Capacity != nil {
			h.FailRate, h.Poison, h.FailFirst, h.Capacity = 0, nil, nil, nil
			for _, key := range []string{"fail_rate", "poison", "fail_first", "capacity"} {
				v.record(path+".handler."+key, "null")
			}
		}
		if longestTime(*h) == 0 && p.Groups[i].Workers > 0 {
			v.setTime(i, path, leastTime)
		}
	}
	return v
}

func longestTime(h scenario.Handler) time.Duration {
	return slices.Max(append([]time.Duration{0}, h.Time.Values...))
}

func (v *variant) setTime(group int, path string, d time.Duration) {
	v.Groups[group].Handler.Time = scenario.HandlerTime{Shape: "list", Values: []time.Duration{d}}
	v.record(path+".handler.time", scenario.Duration(d).String())
}

func (v *variant) setUntil(d time.Duration) {
	v.Until = new(scenario.Duration(min(d.Round(time.Second), scenario.MaxSpan)))
	v.record("until", v.Until.String())
}

func (v *variant) setEvent(e scenario.Event) {
	v.Events = []scenario.Event{e}
	v.record("events", "[{at: "+e.At.String()+", "+string(e.Kind)+": "+strconv.Quote(e.Group)+", for: "+e.For.String()+"}]")
}

// sendAtOnce has every producer send all that it has at its start.
func (v *variant) sendAtOnce() {
	for i := range v.Producers {
		v.Producers[i].Rate, v.Producers[i].Arrivals = nil, ""
	}
	v.record("producers.*.rate", "null")
	v.record("producers.*.arrivals", "null")
}
