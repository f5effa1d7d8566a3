package playground

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

const (
	// tracedEvents is the longest trace that is kept. A longer run keeps stills.
	tracedEvents = 60_000
	stillCount   = 400
	// markedCopies is the most copies that are drawn one by one.
	markedCopies = 2000
)

// recording is a run that can be looked at from any moment.
type recording struct {
	source   string
	scenario *scenario.Scenario
	layout   *simulator.Layout
	result   *result.Result
	spanMS   float64
	// marked says that messages are drawn, and not only counted.
	marked bool

	// A recording has events, or else stills at even steps from 0 to spanMS.
	events []result.Event
	stills []moment
	// replay has seen the first played events.
	replay *world
	played int

	series  []*series
	notable notable
}

// record runs a scenario twice. The first run, which nothing watches, tells how
// long and how large the second will be.
func record(brokers *catalog.Catalog, source string, changes []string, progress func(float64) bool) (*recording, error) {
	const firstShare = 0.3
	s, err := scenario.Parse(fileName, []byte(source), changes...)
	if err != nil {
		return nil, err
	}
	r := &recording{source: source, scenario: s}
	if r.layout, err = simulator.Describe(brokers, s); err != nil {
		return nil, err
	}
	r.result, err = simulator.Run(brokers, s, simulator.Options{Progress: func(done float64) bool { return progress(done * firstShare) }})
	if err != nil {
		return nil, err
	}
	r.spanMS = max(r.result.ElapsedMS, 1)
	// A run that was stopped with work left is shown to its end, unless that is mostly a wait.
	if s.Until != nil && !r.result.Drained && float64(*s.Until)/1e6 < 4*r.spanMS {
		r.spanMS = max(r.spanMS, float64(*s.Until)/1e6)
	}
	copies, events := 0, r.result.Published
	for _, g := range r.result.Groups {
		copies += g.Copies
		events += 2 * (g.Copies + g.Deliveries + g.Runs)
	}
	r.marked = copies <= markedCopies

	w := newWorld(r)
	for _, g := range w.groups {
		g.series = newSeries(r.spanMS, r.result.Published)
		r.series = append(r.series, g.series)
	}
	traced := events <= tracedEvents
	_, err = simulator.Run(brokers, s, simulator.Options{
		Progress: func(done float64) bool { return progress(firstShare + done*(1-firstShare)) },
		Observe: func(e *result.Event) {
			if traced {
				r.events = append(r.events, *e)
			} else {
				r.takeStills(w, e.AtMS)
			}
			w.apply(e)
			r.notable.observe(e)
		},
	})
	if err != nil {
		return nil, err
	}
	if !traced {
		r.takeStills(w, 2*r.spanMS)
		r.stills = append(r.stills, w.moment())
	}
	for _, g := range w.groups {
		g.series.finish()
	}
	return r, nil
}

// takeStills takes those that are due before a time, all but the last.
func (r *recording) takeStills(w *world, beforeMS float64) {
	for len(r.stills) < stillCount && r.stillTime(len(r.stills)) < beforeMS {
		r.stills = append(r.stills, w.moment())
	}
}

func (r *recording) stillTime(i int) float64 { return r.spanMS * float64(i) / stillCount }
