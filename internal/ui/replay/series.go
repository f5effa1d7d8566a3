package replay

import "github.com/brokerlab-dev/brokerlab/internal/model/result"

// Series is one group's run, cut into intervals of equal length.
type Series struct {
	StepMS, SpanMS float64
	Intervals      []Interval
	PeakBacklog    int

	// The backlog has stood at level since sinceMS.
	level   int
	sinceMS float64
}

// Interval counts what happened to a group in one step of a Series.
type Interval struct {
	// Backlog is the most copies that were unsettled for any length of time.
	Backlog                              int
	Arrived, Handled, Failed, Duplicates int
	LatencySumMS, LatencyMaxMS           float64
}

// RoundStep returns the shortest round span of time that divides spanMS into at most that many steps.
func RoundStep(spanMS float64, steps int) float64 {
	const hour = 3600e3
	for _, step := range []float64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 10e3, 15e3, 30e3, 60e3, 120e3, 300e3, 600e3, 1800e3, hour, 3 * hour, 6 * hour} {
		if spanMS <= float64(steps)*step {
			return step
		}
	}
	step := 24 * hour
	for spanMS > float64(steps)*step {
		step *= 2
	}
	return step
}

// newSeries takes longer steps when there are few messages, whose rates would otherwise be all spikes.
func newSeries(spanMS float64, messages int) *Series {
	step := RoundStep(spanMS, min(max(messages/2, 14), 80))
	return &Series{StepMS: step, SpanMS: spanMS, Intervals: make([]Interval, int(spanMS/step)+1)}
}

func (s *Series) index(atMS float64) int { return min(int(atMS/s.StepMS), len(s.Intervals)-1) }

func (s *Series) observe(e *result.Event, backlog int) {
	if backlog != s.level {
		s.holdUntil(e.AtMS)
		s.level = backlog
	}
	in := &s.Intervals[s.index(e.AtMS)]
	switch {
	case e.Kind == result.Copy:
		in.Arrived++
	case e.Kind == result.Fail:
		in.Failed++
	case e.Duplicate:
		in.Duplicates++
	case e.Kind == result.Succeed:
		in.Handled++
		in.LatencySumMS += e.LatencyMS
		in.LatencyMaxMS = max(in.LatencyMaxMS, e.LatencyMS)
	}
}

// holdUntil counts the present backlog in every interval that it has lasted into.
func (s *Series) holdUntil(untilMS float64) {
	if untilMS == s.sinceMS {
		return
	}
	for i := s.index(s.sinceMS); i < len(s.Intervals) && float64(i)*s.StepMS < untilMS; i++ {
		s.Intervals[i].Backlog = max(s.Intervals[i].Backlog, s.level)
	}
	s.PeakBacklog, s.sinceMS = max(s.PeakBacklog, s.level), untilMS
}
