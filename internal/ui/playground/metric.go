package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// heading names a number of a result, as `expect` does and for people.
type heading struct {
	name, label string
	// harm says that any amount of it is bad news.
	harm bool
}

// metric is one number of a group's result.
type metric struct {
	heading
	read func(g *result.Group) float64
}

// runMetric is one number of the whole run.
type runMetric struct {
	heading
	read func(r *result.Result) float64
}

var sendMetrics = []runMetric{
	{heading{"confirmed", "Confirmed", false}, func(r *result.Result) float64 { return float64(r.Confirmed) }},
	{heading{"failed", "Failed", true}, func(r *result.Result) float64 { return float64(r.Failed) }},
	{heading{"unanswered", "Unanswered", true}, func(r *result.Result) float64 { return float64(r.Unanswered) }},
	{heading{"resent", "Resent", false}, func(r *result.Result) float64 { return float64(r.Resent) }},
	{heading{"aborted", "Aborted", false}, func(r *result.Result) float64 { return float64(r.Aborted) }},
	{heading{"stored_twice", "Stored twice", true}, func(r *result.Result) float64 { return float64(r.StoredTwice) }},
	{heading{"confirmed_lost", "Confirmed and lost", true}, func(r *result.Result) float64 { return float64(r.ConfirmedLost) }},
	{heading{"unavailable_ms", "Longest stop of writes", false}, func(r *result.Result) float64 { return r.UnavailableMS }},
}

var costMetric = runMetric{heading{"cost.total", "Cost for 30 days", false}, func(r *result.Result) float64 { return r.Cost.Total }}

// runMetricsOf lists the numbers of a whole run that are worth showing for any of the runs.
func runMetricsOf(runs ...*replay.Run) []runMetric {
	if slices.ContainsFunc(runs, (*replay.Run).FollowsSends) {
		return append(slices.Clone(sendMetrics), costMetric)
	}
	return []runMetric{costMetric}
}

var metrics = []metric{
	{heading{"copies", "Copies", false}, func(g *result.Group) float64 { return float64(g.Copies) }},
	{heading{"acked", "Acked", false}, func(g *result.Group) float64 { return float64(g.Acked) }},
	{heading{"dead_lettered", "Dead-lettered", false}, func(g *result.Group) float64 { return float64(g.DeadLettered) }},
	{heading{"lost", "Lost", true}, func(g *result.Group) float64 { return float64(g.Lost) }},
	{heading{"held", "Still held", true}, func(g *result.Group) float64 { return float64(g.Held) }},
	{heading{"deliveries", "Deliveries", false}, func(g *result.Group) float64 { return float64(g.Deliveries) }},
	{heading{"runs", "Runs", false}, func(g *result.Group) float64 { return float64(g.Runs) }},
	{heading{"duplicates", "Duplicates", true}, func(g *result.Group) float64 { return float64(g.Duplicates) }},
	{heading{"out_of_order", "Out of order", true}, func(g *result.Group) float64 { return float64(g.OutOfOrder) }},
	{heading{"idle_workers", "Idle workers", true}, func(g *result.Group) float64 { return float64(g.IdleWorkers) }},
	{heading{"latency_ms.p50", "Latency p50", false}, func(g *result.Group) float64 { return g.LatencyMS.P50 }},
	{heading{"latency_ms.p99", "Latency p99", false}, func(g *result.Group) float64 { return g.LatencyMS.P99 }},
}

// scalingMetrics are shown only where traffic or workers change over time, or messages take several hops.
var scalingMetrics = []metric{
	{heading{"peak_backlog", "Peak backlog", false}, func(g *result.Group) float64 { return float64(g.PeakBacklog) }},
	{heading{"peak_workers", "Peak workers", false}, func(g *result.Group) float64 { return float64(g.PeakWorkers) }},
	{heading{"worker_hours", "Worker hours", false}, func(g *result.Group) float64 { return g.WorkerHours }},
	{heading{"rebalances", "Rebalances", false}, func(g *result.Group) float64 { return float64(g.Rebalances) }},
	{heading{"worst_minute_p99_ms", "Worst minute's p99", false}, func(g *result.Group) float64 { return g.WorstMinuteP99MS }},
	{heading{"end_to_end_ms.p99", "End to end p99", false}, func(g *result.Group) float64 { return g.EndToEndMS.P99 }},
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

func (h heading) format(value float64) string {
	switch {
	case result.IsTime(h.name):
		return words.Milliseconds(value)
	case h == costMetric.heading:
		return cost.Dollars(value)
	}
	return words.Round(value)
}

func (h heading) cell(value float64, text string) markup.HTML {
	return markup.E("td", markup.A("data-figure", h.name), markup.Class("pg-harm", h.harm && value > 0), text)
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
	if r.FollowsSends() {
		tables += sendTable(r.Result)
	}
	return tables + costLine(r.Result)
}

func sendTable(r *result.Result) markup.HTML {
	head := widget.ColumnHeads("Producers") + markup.Each(sendMetrics, func(_ int, m runMetric) markup.HTML { return widget.ColumnHeads(m.label) })
	cells := markup.Each(sendMetrics, func(_ int, m runMetric) markup.HTML { return m.cell(m.read(r), m.format(m.read(r))) })
	return widget.Table("What the producers were told", head, markup.E("tbody", widget.Row(words.Count(r.Published)+"\u00a0published", cells)))
}

func costLine(r *result.Result) markup.HTML {
	return markup.E("div.pg-cost", markup.E("p", "Thirty days of such runs would cost ", markup.E("b", markup.A("data-figure", costMetric.name), cost.Dollars(r.Cost.Total)), ": ",
		cost.Dollars(r.Cost.Broker), " for the broker and ", cost.Dollars(r.Cost.Workers), " for workers."), priceNotes(r))
}

func priceNotes(r *result.Result) markup.HTML {
	if r.Prices == nil {
		return ""
	}
	return markup.E("details.sim-more", markup.E("summary", "What the cost rests on"),
		markup.E("ul.pg-notes", markup.Each(r.Prices.Notes, func(_ int, note string) markup.HTML { return markup.E("li", markup.Inline(note)) })))
}

func groupTable(label string, r *result.Result, metrics []metric) markup.HTML {
	head := widget.ColumnHeads("Group") + markup.Each(metrics, func(_ int, m metric) markup.HTML { return widget.ColumnHeads(m.label) })
	return widget.Table(label, head, markup.E("tbody", markup.Each(r.Groups, func(_ int, g result.Group) markup.HTML {
		return widget.Row(g.Name, markup.Each(metrics, func(_ int, m metric) markup.HTML {
			return m.cell(m.read(&g), m.text(&g))
		}))
	})))
}
