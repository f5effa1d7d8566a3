package playground

import (
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// column is one metric of a series. It reads NaN where there was nothing to measure.
type column struct {
	// name is its heading in a CSV file, and state gives its line a colour.
	name, label string
	state       picture.State
	read        func(in replay.Interval, seconds float64) float64
}

var (
	backlogColumns = []column{
		{"backlog", "not settled", picture.Waiting, func(in replay.Interval, _ float64) float64 { return float64(in.Backlog) }},
	}
	throughputColumns = []column{
		{"arrived_per_s", "arrived", picture.Waiting, func(in replay.Interval, s float64) float64 { return float64(in.Arrived) / s }},
		{"handled_per_s", "handled", picture.Acked, func(in replay.Interval, s float64) float64 { return float64(in.Handled) / s }},
		{"failed_per_s", "failed", picture.Failed, func(in replay.Interval, s float64) float64 { return float64(in.Failed) / s }},
		{"duplicates_per_s", "duplicates", picture.Duplicate, func(in replay.Interval, s float64) float64 { return float64(in.Duplicates) / s }},
	}
	latencyColumns = []column{
		{"latency_max_ms", "longest", picture.Waiting, func(in replay.Interval, _ float64) float64 {
			if in.Handled == 0 {
				return math.NaN()
			}
			return in.LatencyMaxMS
		}},
		{"latency_mean_ms", "mean", picture.Running, func(in replay.Interval, _ float64) float64 { return in.LatencySumMS / float64(in.Handled) }},
	}
)

func (c column) values(s *replay.Series) []float64 {
	values := make([]float64, len(s.Intervals))
	for i, in := range s.Intervals {
		values[i] = c.read(in, s.StepMS/1000)
	}
	return values
}
