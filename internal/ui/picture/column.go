package picture

import (
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Column is one metric of a series. It reads NaN where there was nothing to measure.
type Column struct {
	// Name is its heading in a CSV file, and state gives its line a colour.
	Name, Label string
	state       State
	read        func(in replay.Interval, seconds float64) float64
}

var (
	backlogColumns = []Column{
		{"backlog", "not settled", Waiting, func(in replay.Interval, _ float64) float64 { return float64(in.Backlog) }},
	}
	workerColumns = []Column{
		{"workers", "created", Waiting, func(in replay.Interval, _ float64) float64 { return float64(in.Workers) }},
		{"workers_ready", "ready", Running, func(in replay.Interval, _ float64) float64 { return float64(in.Ready) }},
	}
	throughputColumns = []Column{
		{"arrived_per_s", "arrived", Waiting, func(in replay.Interval, s float64) float64 { return float64(in.Arrived) / s }},
		{"handled_per_s", "handled", Acked, func(in replay.Interval, s float64) float64 { return float64(in.Handled) / s }},
		{"failed_per_s", "failed", Failed, func(in replay.Interval, s float64) float64 { return float64(in.Failed) / s }},
		{"duplicates_per_s", "duplicates", Duplicate, func(in replay.Interval, s float64) float64 { return float64(in.Duplicates) / s }},
	}
	latencyColumns = []Column{
		{"latency_max_ms", "longest", Waiting, func(in replay.Interval, _ float64) float64 {
			if in.Handled == 0 {
				return math.NaN()
			}
			return in.LatencyMaxMS
		}},
		{"latency_mean_ms", "mean", Running, func(in replay.Interval, _ float64) float64 { return in.LatencySumMS / float64(in.Handled) }},
	}
)

// Values reads the column in every interval.
func (c Column) Values(s *replay.Series) []float64 {
	values := make([]float64, len(s.Intervals))
	for i, in := range s.Intervals {
		values[i] = c.read(in, s.StepMS/1000)
	}
	return values
}
