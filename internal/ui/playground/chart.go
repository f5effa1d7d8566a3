package playground

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

// chart is some columns of a series against time.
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

// charts draws all that is charted of one group, and the same as a table.
func charts(s *series, g *result.Group) markup.HTML {
	var b markup.Builder
	b.Add(`<div class="pg-charts">`)
	for _, c := range timeCharts {
		b.F(`<figure><figcaption><b>%s</b>%s</figcaption>%s</figure>`, c.title, c.key(s), c.draw(s, c.highest(s), s.spanMS))
	}
	b.F(`<figure><figcaption><b>Each worker's share</b><span>of %s</span></figcaption>%s</figure></div>`, words.Plural(g.Deliveries, "delivery"), shares(g))
	b.F(`<details class="pg-more"><summary>The charts as a table</summary>%s</details>`, scroller("Figures over time", s.table()))
	return b.HTML()
}

// drawn leaves out the columns that are zero throughout, but for the first.
func (c chart) drawn(s *series) []column {
	return slices.DeleteFunc(slices.Clone(c.columns), func(col column) bool {
		return col.name != c.columns[0].name && !slices.ContainsFunc(s.values(col), func(v float64) bool { return v > 0 })
	})
}

func (c chart) key(s *series) markup.HTML {
	var b markup.Builder
	for _, col := range c.drawn(s) {
		b.F(`<span><svg class="pg-swatch" aria-hidden="true"><path class="pg-line pg-%s" d="M0 4h16"/></svg>%s</span>`, col.state, col.label)
	}
	return b.HTML()
}

func (c chart) highest(s *series) float64 {
	highest := 0.0
	for _, col := range c.columns {
		for _, v := range s.values(col) {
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

func (c chart) draw(s *series, highest, spanMS float64) markup.HTML {
	top := roundUp(highest)
	var b markup.Builder
	for ms, step := 0.0, figure.TimeStep(spanMS); ms <= spanMS; ms += step {
		text := "0"
		if ms > 0 {
			text = words.Milliseconds(ms)
		}
		b.F(`<text class="pg-x" x="%.1f%%" y="100%%" dy="15">%s</text>`, 100*ms/spanMS, text)
	}
	b.Add(`<svg viewBox="0 0 100 100" preserveAspectRatio="none">`)
	for _, col := range c.drawn(s) {
		line := s.steps(s.values(col), top, spanMS)
		if len(c.columns) == 1 {
			b.F(`<path class="pg-area" d="%sV100H0z"/>`, line)
		}
		b.F(`<path class="pg-line pg-%s" d="%s"/>`, col.state, line)
	}
	b.Add(`</svg><line class="pg-now" y2="100%"/>`)
	return plot(c.title+" over time, up to "+c.format(highest), top, c.format, b.HTML())
}

// steps draws each value level across its interval, and a gap for one that is missing.
func (s *series) steps(values []float64, top, spanMS float64) string {
	var path strings.Builder
	x := func(i int) float64 { return 100 * min(float64(i)*s.stepMS, s.spanMS) / spanMS }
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

func (s *series) table() markup.HTML {
	var head markup.Builder
	rows := make([]markup.Builder, len(s.intervals))
	for _, c := range timeCharts {
		for _, col := range c.drawn(s) {
			head.F(`<th scope="col">%s, %s</th>`, c.title, col.label)
			for i, v := range s.values(col) {
				text := "none"
				if !math.IsNaN(v) {
					text = c.format(v)
				}
				rows[i].F(`<td>%s</td>`, text)
			}
		}
	}
	var b markup.Builder
	for i := range rows {
		b.F(`<tr><th scope="row">%s</th>%s</tr>`, instant(float64(i)*s.stepMS), rows[i].HTML())
	}
	return markup.F(`<thead><tr><th scope="col">From</th>%s</tr></thead><tbody>%s</tbody>`, head.HTML(), b.HTML())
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
	row := func(name string, drawing markup.HTML, deliveries int) {
		b.F(`<li><span>%s</span><span>%s</span><b>%s</b><span>%.0f%%</span></li>`, name, drawing, words.Count(deliveries), percent(deliveries, g.Deliveries))
	}
	for i, w := range g.Workers[:min(len(g.Workers), shownWorkers)] {
		row("worker "+words.Count(i+1), bar(w.Deliveries, most), w.Deliveries)
		rest -= w.Deliveries
	}
	if len(g.Workers) > shownWorkers {
		row(words.Count(len(g.Workers)-shownWorkers)+" more", "", rest)
	}
	return markup.F(`<ul class="pg-shares">%s</ul>`, b.HTML())
}

// scroller holds a table that may be wider than the page, and lets the keyboard scroll it.
func scroller(label string, table markup.HTML) markup.HTML {
	return markup.F(`<div class="pg-table" role="region" aria-label="%s" tabindex="0"><table>%s</table></div>`, label, table)
}
