package playground

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// chart plots some columns of a series against time.
type chart struct {
	title   string
	columns []column
	format  func(float64) string
}

var (
	backlogChart = chart{"Backlog", backlogColumns, words.Round}
	timeCharts   = []chart{
		backlogChart,
		{"Throughput", throughputColumns, func(v float64) string { return words.Round(v) + "/s" }},
		{"Latency", latencyColumns, words.Milliseconds},
	}
)

// charts draws one group's charts, and the same numbers as a table.
func charts(s *replay.Series, g *result.Group) markup.HTML {
	return markup.E("div.pg-charts",
		markup.Each(timeCharts, func(_ int, c chart) markup.HTML {
			return captioned(c.title, c.key(s), c.draw(s, c.highest(s), s.SpanMS))
		}),
		captioned("Each worker's share", markup.E("span", "of ", words.Plural(g.Deliveries, "delivery")), shares(g)),
	) + markup.E("details.sim-more", markup.E("summary", "The charts as a table"), seriesTable(s))
}

func captioned(title string, key, drawing markup.HTML) markup.HTML {
	return markup.E("figure", markup.E("figcaption", markup.E("b", title), key), drawing)
}

// drawn leaves out the columns that are zero throughout, except the first.
func (c chart) drawn(s *replay.Series) []column {
	return slices.DeleteFunc(slices.Clone(c.columns), func(col column) bool {
		return col.name != c.columns[0].name && !slices.ContainsFunc(col.values(s), func(v float64) bool { return v > 0 })
	})
}

func (c chart) key(s *replay.Series) markup.HTML {
	var b markup.Builder
	for _, col := range c.drawn(s) {
		b.F(`<span><svg class="pg-swatch" aria-hidden="true"><path class="pg-line pg-%s" d="M0 4h16"/></svg>%s</span>`, col.state, col.label)
	}
	return b.HTML()
}

func (c chart) highest(s *replay.Series) float64 {
	highest := 0.0
	for _, col := range c.columns {
		for _, v := range col.values(s) {
			if v > highest {
				highest = v
			}
		}
	}
	return highest
}

// roundUp returns the least round number at or above x whose half is round too.
func roundUp(x float64) float64 {
	if x <= 0 || x == 1 {
		return 2
	}
	unit := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 4, 6, 8} {
		if x <= step*unit {
			return step * unit
		}
	}
	return 10 * unit
}

// plot frames a drawing whose y runs from 0 to top. Its measures are in percent, so that it stretches and its text does not.
func plot(label string, top float64, format func(float64) string, drawing markup.HTML) markup.HTML {
	var b markup.Builder
	for _, y := range []float64{0, 50, 100} {
		text := "0"
		if y < 100 {
			text = format(top * (100 - y) / 100)
		}
		b.F(`<line class="pg-grid" x2="100%%" y1="%.0f%%" y2="%.0f%%"/><text class="pg-y" x="-6" y="%.0f%%" dy="4">%s</text>`, y, y, y, text)
	}
	return markup.F(`<div class="pg-plot"><svg role="img" aria-label="%s">%s%s</svg></div>`, label, b.HTML(), drawing)
}

func (c chart) draw(s *replay.Series, highest, spanMS float64) markup.HTML {
	top := roundUp(highest)
	labels := picture.Axis{SpanMS: spanMS}.Ticks(func(x float64, label string) markup.HTML {
		return markup.F(`<text class="pg-x" x="%.1f%%" y="100%%" dy="15">%s</text>`, x, label)
	})
	lines := markup.Each(c.drawn(s), func(_ int, col column) markup.HTML {
		line := steps(s, col.values(s), top, spanMS)
		return markup.If(len(c.columns) == 1, markup.F(`<path class="pg-area" d="%sV100H0z"/>`, line)) + markup.F(`<path class="pg-line pg-%s" d="%s"/>`, col.state, line)
	})
	return plot(c.title+" over time, up to "+c.format(highest), top, c.format,
		markup.F(`%s<svg viewBox="0 0 100 100" preserveAspectRatio="none">%s</svg><line class="pg-now" y2="100%%"/>`, labels, lines))
}

// steps draws each value level across its interval, and a gap for one that is missing.
func steps(s *replay.Series, values []float64, top, spanMS float64) string {
	var path strings.Builder
	x := func(i int) float64 { return 100 * min(float64(i)*s.StepMS, s.SpanMS) / spanMS }
	for i, v := range values {
		y := 100 - 100*v/top
		switch {
		case math.IsNaN(v) || x(i) == x(i+1):
		case i == 0 || math.IsNaN(values[i-1]):
			fmt.Fprintf(&path, "M%.1f %.1fH%.1f", x(i), y, x(i+1))
		default:
			fmt.Fprintf(&path, "V%.1fH%.1f", y, x(i+1))
		}
	}
	return path.String()
}

func seriesTable(s *replay.Series) markup.HTML {
	var head markup.Builder
	rows := make([]markup.Builder, len(s.Intervals))
	for _, c := range timeCharts {
		for _, col := range c.drawn(s) {
			head.Add(columnHeads(c.title + ", " + col.label))
			for i, v := range col.values(s) {
				text := "none"
				if !math.IsNaN(v) {
					text = c.format(v)
				}
				rows[i].F(`<td>%s</td>`, text)
			}
		}
	}
	return table("Metrics over time", columnHeads("From")+head.HTML(), markup.E("tbody", markup.Each(s.Intervals, func(i int, _ replay.Interval) markup.HTML {
		return row(instant(float64(i)*s.StepMS), rows[i].HTML())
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
