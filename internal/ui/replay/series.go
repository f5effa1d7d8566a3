package replay

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
)

// Series is one group's run, cut into intervals of equal length.
type Series struct {
	StepMS, SpanMS float64
	Intervals      []Interval
	PeakBacklog    int

	// The levels have not changed since sinceMS.
	level   Levels
	sinceMS float64
}

// Interval counts what happened to a group in one step of a Series.
type Interval struct {
	// Levels has the highest value that each level held for any length of time.
	Levels
	Arrived, Handled, Failed, Duplicates int
	LatencySumMS, LatencyMaxMS           float64
}

// Levels are the numbers that stay as they are from one event to the next. Workers includes those that are starting.
type Levels struct{ Backlog, Workers, Ready int }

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

func (s *Series) change(atMS float64, g *Group) {
	if now := (Levels{g.Backlog(), g.Ready + g.Starting, g.Ready}); now != s.level {
		s.holdUntil(atMS)
		s.level = now
	}
}

func (s *Series) count(e *result.Event) {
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

// holdUntil counts the present levels in every interval that they have lasted into.
func (s *Series) holdUntil(untilMS float64) {
	if untilMS == s.sinceMS {
		return
	}
	for i := s.index(s.sinceMS); i < len(s.Intervals) && float64(i)*s.StepMS < untilMS; i++ {
		in := &s.Intervals[i]
		in.Levels = Levels{max(in.Backlog, s.level.Backlog), max(in.Workers, s.level.Workers), max(in.Ready, s.level.Ready)}
	}
	s.PeakBacklog, s.sinceMS = max(s.PeakBacklog, s.level.Backlog), untilMS
}

// WorkersVary reports whether the number of workers changed during the run.
func (s *Series) WorkersVary() bool {
	first := s.Intervals[0]
	return slices.ContainsFunc(s.Intervals, func(in Interval) bool { return in.Workers != first.Workers || in.Ready != first.Workers })
}
