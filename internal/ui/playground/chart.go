package playground

import (
	"math"
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// charts draws one group's charts, and the same numbers as a table.
func charts(r *replay.Run, group int) markup.HTML {
	s, g := r.Series[group], &r.Result.Groups[group]
	shown := []picture.Chart{picture.BacklogChart, picture.ThroughputChart, picture.LatencyChart}
	if s.WorkersVary() {
		shown = slices.Insert(shown, 1, picture.WorkersChart)
	}
	return picture.EventKey(r, true) + markup.E("div.charts",
		markup.Each(shown, func(_ int, c picture.Chart) markup.HTML { return c.Figure(r, s) }),
		picture.Captioned("Each worker's share", markup.E("span", "of ", words.Plural(g.Deliveries, "delivery")), shares(g)),
	) + markup.E("details.sim-more", markup.E("summary", "The charts as a table"), seriesTable(s, shown))
}

func seriesTable(s *replay.Series, shown []picture.Chart) markup.HTML {
	var head markup.Builder
	rows := make([]markup.Builder, len(s.Intervals))
	for _, c := range shown {
		for _, col := range c.Drawn(s) {
			head.Add(widget.ColumnHeads(c.Title + ", " + col.Label))
			for i, v := range col.Values(s) {
				text := "none"
				if !math.IsNaN(v) {
					text = c.Format(v)
				}
				rows[i].F(`<td>%s</td>`, text)
			}
		}
	}
	return widget.Table("Metrics over time", widget.ColumnHeads("From")+head.HTML(), markup.E("tbody", markup.Each(s.Intervals, func(i int, _ replay.Interval) markup.HTML {
		return widget.Row(picture.Instant(float64(i)*s.StepMS), rows[i].HTML())
	})))
}

func shares(g *result.Group) markup.HTML {
	if len(g.Workers) == 0 {
		return `<p class="flow-note">The group has no workers.</p>`
	}
	most, rest := 0, g.Deliveries
	for _, w := range g.Workers {
		most = max(most, w.Deliveries)
	}
	var b markup.Builder
	item := func(name string, drawing markup.HTML, deliveries int) {
		b.F(`<li><span>%s</span><span>%s</span><b>%s</b><span>%.0f%%</span></li>`, name, drawing, words.Count(deliveries), picture.Percent(deliveries, g.Deliveries))
	}
	for i, w := range g.Workers[:min(len(g.Workers), replay.MaxWorkers)] {
		item("worker "+words.Count(i+1), picture.Bar("pg-bar", w.Deliveries, most), w.Deliveries)
		rest -= w.Deliveries
	}
	if len(g.Workers) > replay.MaxWorkers {
		item(words.Count(len(g.Workers)-replay.MaxWorkers)+" more", "", rest)
	}
	return markup.F(`<ul class="pg-shares">%s</ul>`, b.HTML())
}
