package playground

import (
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

// series is one group's run, cut into intervals of equal length.
type series struct {
	stepMS, spanMS float64
	intervals      []interval
	peak           int

	// The backlog has been level since sinceMS.
	level   int
	sinceMS float64
}

type interval struct {
	// backlog is the most copies outstanding for any length of time.
	backlog                            int
	arrived, handled, failed, repeated int
	latencySumMS, latencyMaxMS         float64
}

// newSeries picks a round step, and a longer one for few messages, whose rates would be all spikes.
func newSeries(spanMS float64, messages int) *series {
	const ticks = 5 // what figure.TimeStep divides by
	step := figure.TimeStep(spanMS * ticks / float64(min(max(messages/2, 14), 80)))
	return &series{stepMS: step, spanMS: spanMS, intervals: make([]interval, int(spanMS/step)+1)}
}

func (s *series) index(atMS float64) int { return min(int(atMS/s.stepMS), len(s.intervals)-1) }

func (s *series) observe(e *result.Event, backlog int) {
	if backlog != s.level {
		s.hold(e.AtMS)
		s.level = backlog
	}
	in := &s.intervals[s.index(e.AtMS)]
	switch {
	case e.Kind == "copy":
		in.arrived++
	case e.Kind == "fail":
		in.failed++
	case e.Duplicate:
		in.repeated++
	case e.Kind == "succeed":
		in.handled++
		in.latencySumMS += e.LatencyMS
		in.latencyMaxMS = max(in.latencyMaxMS, e.LatencyMS)
	}
}

// hold counts the present level in every interval that it has lasted into.
func (s *series) hold(untilMS float64) {
	if untilMS == s.sinceMS {
		return
	}
	for i := s.index(s.sinceMS); i < len(s.intervals) && float64(i)*s.stepMS < untilMS; i++ {
		s.intervals[i].backlog = max(s.intervals[i].backlog, s.level)
	}
	s.peak, s.sinceMS = max(s.peak, s.level), untilMS
}

func (s *series) finish() { s.hold(math.Inf(1)) }

// column is one measure of an interval. It is NaN where there was nothing to measure.
type column struct {
	// name heads it in a CSV file; state gives it its colour.
	name, label, state string
	read               func(in interval, seconds float64) float64
}

var (
	backlogColumns = []column{
		{"backlog", "not settled", "waiting", func(in interval, _ float64) float64 { return float64(in.backlog) }},
	}
	throughputColumns = []column{
		{"arrived_per_s", "arrived", "waiting", func(in interval, s float64) float64 { return float64(in.arrived) / s }},
		{"handled_per_s", "handled", "acked", func(in interval, s float64) float64 { return float64(in.handled) / s }},
		{"failed_per_s", "failed", "failed", func(in interval, s float64) float64 { return float64(in.failed) / s }},
		{"duplicates_per_s", "duplicates", "duplicate", func(in interval, s float64) float64 { return float64(in.repeated) / s }},
	}
	latencyColumns = []column{
		{"latency_max_ms", "longest", "waiting", func(in interval, _ float64) float64 {
			if in.handled == 0 {
				return math.NaN()
			}
			return in.latencyMaxMS
		}},
		{"latency_mean_ms", "mean", "running", func(in interval, _ float64) float64 { return in.latencySumMS / float64(in.handled) }},
	}
)

func (s *series) values(c column) []float64 {
	values := make([]float64, len(s.intervals))
	for i, in := range s.intervals {
		values[i] = c.read(in, s.stepMS/1000)
	}
	return values
}
