package picture

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Chart plots some columns of a series against time.
type Chart struct {
	Title   string
	Columns []Column
	Format  func(float64) string
}

// These are the charts that a series has.
var (
	BacklogChart    = Chart{"Backlog", backlogColumns, words.Round}
	ThroughputChart = Chart{"Throughput", throughputColumns, func(v float64) string { return words.Round(v) + "/s" }}
	LatencyChart    = Chart{"Latency", latencyColumns, words.Milliseconds}
	WorkersChart    = Chart{"Workers", workerColumns, words.Round}
)

// OverTime charts the first group whose workers change, or else the first group.
func OverTime(r *replay.Run) markup.HTML {
	if len(r.Series) == 0 {
		return note("There is no group to chart.")
	}
	group := max(slices.IndexFunc(r.Series, (*replay.Series).WorkersVary), 0)
	return markup.If(len(r.Series) > 1, markup.E("p.eyebrow", r.Layout.Groups[group].Name)) + EventKey(r, false) + markup.E("div.charts",
		markup.Each([]Chart{BacklogChart, WorkersChart, ThroughputChart, LatencyChart}, func(_ int, c Chart) markup.HTML { return c.Figure(r, r.Series[group]) }))
}

// Figure draws the chart with its title and key, and marks the scenario's events on it.
func (c Chart) Figure(r *replay.Run, s *replay.Series) markup.HTML {
	return Captioned(c.Title, c.key(s), c.Draw(s, c.highest(s), s.SpanMS, eventMarks(r)))
}

// Captioned puts a title and a key above a drawing.
func Captioned(title string, key, drawing markup.HTML) markup.HTML {
	return markup.E("figure", markup.E("figcaption", markup.E("b", title), key), drawing)
}

// Drawn leaves out the columns that are zero throughout, except the first.
func (c Chart) Drawn(s *replay.Series) []Column {
	return slices.DeleteFunc(slices.Clone(c.Columns), func(col Column) bool {
		return col.Name != c.Columns[0].Name && !slices.ContainsFunc(col.Values(s), func(v float64) bool { return v > 0 })
	})
}

func (c Chart) key(s *replay.Series) markup.HTML {
	var b markup.Builder
	for _, col := range c.Drawn(s) {
		b.F(`<span><svg class="chart-swatch" aria-hidden="true"><path class="chart-line chart-%s" d="M0 4h16"/></svg>%s</span>`, col.state, col.Label)
	}
	return b.HTML()
}

func (c Chart) highest(s *replay.Series) float64 {
	highest := 0.0
	for _, col := range c.Columns {
		for _, v := range col.Values(s) {
			if v > highest {
				highest = v
			}
		}
	}
	return highest
}

// RoundUp returns the least round number at or above x whose half is round too.
func RoundUp(x float64) float64 {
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

// Plot frames a drawing whose y runs from 0 to top. Its measures are in percent, so that it stretches and its text does not.
func Plot(label string, top float64, format func(float64) string, drawing markup.HTML) markup.HTML {
	var b markup.Builder
	for _, y := range []float64{0, 50, 100} {
		text := "0"
		if y < 100 {
			text = format(top * (100 - y) / 100)
		}
		b.F(`<line class="chart-grid" x2="100%%" y1="%.0f%%" y2="%.0f%%"/><text class="chart-y" x="-6" y="%.0f%%" dy="4">%s</text>`, y, y, y, text)
	}
	return markup.F(`<div class="chart-plot"><svg role="img" aria-label="%s">%s%s</svg></div>`, label, b.HTML(), drawing)
}

// Draw plots a series on axes that reach highest and spanMS, over a background that may be empty.
func (c Chart) Draw(s *replay.Series, highest, spanMS float64, background markup.HTML) markup.HTML {
	top := RoundUp(highest)
	labels := Axis{SpanMS: spanMS}.Labels()
	lines := markup.Each(c.Drawn(s), func(_ int, col Column) markup.HTML {
		line := stairs(s, col.Values(s), top, spanMS)
		return markup.If(len(c.Columns) == 1, markup.F(`<path class="chart-area" d="%sV100H0z"/>`, line)) + markup.F(`<path class="chart-line chart-%s" d="%s"/>`, col.state, line)
	})
	return Plot(c.Title+" over time, up to "+c.Format(highest), top, c.Format,
		markup.F(`%s<svg viewBox="0 0 100 100" preserveAspectRatio="none">%s</svg><line class="chart-now" y2="100%%"/>`, background+labels, lines))
}

// stairs draws each value level across its interval, and a gap for one that is missing.
func stairs(s *replay.Series, values []float64, top, spanMS float64) string {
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

// Labels writes the round times under a plot.
func (a Axis) Labels() markup.HTML {
	return a.Ticks(func(x float64, label string) markup.HTML {
		return markup.F(`<text class="chart-x" x="%.1f%%" y="100%%" dy="15">%s</text>`, x, label)
	})
}
