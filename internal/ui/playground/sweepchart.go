package playground

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
)

// drained reports whether the run finished its work on every seed. If it did not, its metrics leave out what was still held.
func (p sweepPoint) drained() bool { return p.Figures["drained"].Min == 1 }

func sweepChart(setting string, plotted choice, points []sweepPoint) markup.HTML {
	seeded := slices.ContainsFunc(points, func(p sweepPoint) bool { return p.Seeds > 1 })
	head, columns := widget.ColumnHeads(setting, plotted.label), 3
	if seeded {
		head, columns = head+widget.ColumnHeads("Over the seeds"), 4
	}
	rows := markup.Each(points, func(_ int, p sweepPoint) markup.HTML {
		if p.err != nil {
			return widget.Row(p.value, markup.E("td.pg-skipped", markup.A("colspan", columns), "It cannot run: ", firstProblem(p.err), "."))
		}
		spread := p.Figures[plotted.value]
		mean, span := "none", "none"
		if !spread.None {
			mean, span = plotted.metric.format(spread.Mean), plotted.metric.format(spread.Min)+" to "+plotted.metric.format(spread.Max)
		}
		drained := markup.E("td", "yes")
		if !p.drained() {
			drained = markup.E("td.pg-harm", "did not drain")
		}
		var changes []string
		for path, value := range p.Settings {
			changes = append(changes, path+"="+value)
		}
		return widget.Row(p.value, markup.E("td", mean), markup.If(seeded, markup.E("td", span)), drained,
			markup.E("td", widget.ChangeButton(markup.F(`Use<span class="visually-hidden"> %s</span>`, p.value), changes)))
	})
	key := markup.E("span", "against ", setting)
	if slices.ContainsFunc(points, func(p sweepPoint) bool { return p.err == nil && !p.drained() }) {
		key += markup.E("span.pg-harm", "Hollow points did not drain: they leave out the messages that were never finished.")
	}
	return markup.E("div.pg-sweep", picture.Captioned(plotted.label, key, sweepPlot(plotted.label+" against "+setting, plotted, points))) +
		widget.Table("The sweep's results", head+widget.ColumnHeads("Drained", "In the scenario"), markup.E("tbody", rows))
}

// sweepPlot leaves a gap in the line wherever a value has no result.
func sweepPlot(label string, plotted choice, points []sweepPoint) markup.HTML {
	const mostLabels = 8
	highest := 0.0
	for _, p := range points {
		highest = max(highest, p.Figures[plotted.value].Max)
	}
	top := picture.RoundUp(highest)
	x := func(i int) float64 { return 100 * (float64(i) + 0.5) / float64(len(points)) }
	y := func(v float64) float64 { return 100 - 100*v/top }
	measured := func(i int) bool { return i >= 0 && points[i].err == nil && !points[i].Figures[plotted.value].None }

	var lines, marks markup.Builder
	for i, p := range points {
		if i%((len(points)+mostLabels-1)/mostLabels) == 0 {
			marks.F(`<text class="chart-x" x="%.1f%%" y="100%%" dy="18">%s</text>`, x(i), p.value)
		}
		if !measured(i) {
			marks.F(`<text class="chart-x" x="%.1f%%" y="50%%" dy="-6">none</text>`, x(i))
			continue
		}
		spread := p.Figures[plotted.value]
		if measured(i - 1) {
			lines.F(`<line class="pg-trend" x1="%.1f%%" y1="%.1f%%" x2="%.1f%%" y2="%.1f%%"/>`, x(i-1), y(points[i-1].Figures[plotted.value].Mean), x(i), y(spread.Mean))
		}
		lines.F(`<line class="pg-spread" x1="%.1f%%" x2="%.1f%%" y1="%.1f%%" y2="%.1f%%"/>`, x(i), x(i), y(spread.Min), y(spread.Max))
		marks.F(`<circle class="pg-point%s" cx="%.1f%%" cy="%.1f%%" r="4"/>`, markup.If(!p.drained(), " pg-undrained"), x(i), y(spread.Mean))
	}
	return picture.Plot(label, top, plotted.metric.format, lines.HTML()+marks.HTML())
}
