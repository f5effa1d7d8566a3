package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// metric is one number of a group's result, under the name that `expect` uses.
type metric struct {
	name, label string
	// harm says that any amount of it is bad news.
	harm bool
	read func(g *result.Group) float64
}

var metrics = []metric{
	{"copies", "Copies", false, func(g *result.Group) float64 { return float64(g.Copies) }},
	{"acked", "Acked", false, func(g *result.Group) float64 { return float64(g.Acked) }},
	{"dead_lettered", "Dead-lettered", false, func(g *result.Group) float64 { return float64(g.DeadLettered) }},
	{"lost", "Lost", true, func(g *result.Group) float64 { return float64(g.Lost) }},
	{"held", "Still held", true, func(g *result.Group) float64 { return float64(g.Held) }},
	{"deliveries", "Deliveries", false, func(g *result.Group) float64 { return float64(g.Deliveries) }},
	{"runs", "Runs", false, func(g *result.Group) float64 { return float64(g.Runs) }},
	{"duplicates", "Duplicates", true, func(g *result.Group) float64 { return float64(g.Duplicates) }},
	{"out_of_order", "Out of order", true, func(g *result.Group) float64 { return float64(g.OutOfOrder) }},
	{"idle_workers", "Idle workers", true, func(g *result.Group) float64 { return float64(g.IdleWorkers) }},
	{"latency_ms.p50", "Latency p50", false, func(g *result.Group) float64 { return g.LatencyMS.P50 }},
	{"latency_ms.p99", "Latency p99", false, func(g *result.Group) float64 { return g.LatencyMS.P99 }},
}

// scalingMetrics are shown only where traffic or workers change over time, or messages take several hops.
var scalingMetrics = []metric{
	{"peak_backlog", "Peak backlog", false, func(g *result.Group) float64 { return float64(g.PeakBacklog) }},
	{"peak_workers", "Peak workers", false, func(g *result.Group) float64 { return float64(g.PeakWorkers) }},
	{"worker_hours", "Worker hours", false, func(g *result.Group) float64 { return g.WorkerHours }},
	{"rebalances", "Rebalances", false, func(g *result.Group) float64 { return float64(g.Rebalances) }},
	{"worst_minute_p99_ms", "Worst minute's p99", false, func(g *result.Group) float64 { return g.WorstMinuteP99MS }},
	{"end_to_end_ms.p99", "End to end p99", false, func(g *result.Group) float64 { return g.EndToEndMS.P99 }},
}

func needsScalingMetrics(r *replay.Run) bool {
	return r.ChangesOverTime() || slices.ContainsFunc(r.Result.Groups, func(g result.Group) bool { return g.Rebalances > 0 || g.EndToEndMS != g.LatencyMS })
}

// metricsOf lists the metrics that are worth showing for any of the runs.
func metricsOf(runs ...*replay.Run) []metric {
	if slices.ContainsFunc(runs, needsScalingMetrics) {
		return slices.Concat(metrics, scalingMetrics)
	}
	return metrics
}

func (m metric) format(value float64) string {
	if result.IsTime(m.name) {
		return words.Milliseconds(value)
	}
	return words.Round(value)
}

func (m metric) text(g *result.Group) string {
	if !g.HasSamples(m.name) {
		return "none"
	}
	return m.format(m.read(g))
}

func metricTables(r *replay.Run) markup.HTML {
	tables := groupTable("Results of each group", r.Result, metrics)
	if needsScalingMetrics(r) {
		tables += groupTable("Peaks and scaling of each group", r.Result, scalingMetrics)
	}
	return tables
}

func groupTable(label string, r *result.Result, metrics []metric) markup.HTML {
	head := widget.ColumnHeads("Group") + markup.Each(metrics, func(_ int, m metric) markup.HTML { return widget.ColumnHeads(m.label) })
	return widget.Table(label, head, markup.E("tbody", markup.Each(r.Groups, func(_ int, g result.Group) markup.HTML {
		return widget.Row(g.Name, markup.Each(metrics, func(_ int, m metric) markup.HTML {
			return markup.E("td", markup.A("data-figure", m.name), markup.Class("pg-harm", m.harm && m.read(&g) > 0), m.text(&g))
		}))
	})))
}
