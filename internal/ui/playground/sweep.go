package playground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/batch"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
)

const mostSweepValues = 24

// SweepRequest asks for one figure against one setting. What is empty, or no longer fits the scenario, is chosen.
type SweepRequest struct {
	Source  string `json:"source"`
	Setting string `json:"setting"`
	Values  string `json:"values"`
	Figure  string `json:"figure"`
	Seeds   int    `json:"seeds"`
}

// Sweep is a sweep's chart, and the values that it ran.
type Sweep struct {
	Parts  Parts  `json:"parts"`
	Values string `json:"values"`
	CSV    string `json:"csv"`
}

type choice struct{ value, label string }

// Sweep runs a scenario at several values of one setting.
func (s *Session) Sweep(request SweepRequest) (*Sweep, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	knobs, err := editor.Knobs(s.Brokers, request.Source)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(knobs, func(k editor.Knob) bool { return k.Path == request.Setting })
	if at < 0 {
		at, request.Values = r.tellingKnob(knobs), ""
	}
	knob, charted := knobs[at], figureChoices(r.scenario)
	figure := slices.IndexFunc(charted, func(c choice) bool { return c.value == request.Figure })
	if figure < 0 {
		telling := r.tellingFigure()
		figure = max(slices.IndexFunc(charted, func(c choice) bool { return c.value == telling }), 0)
	}

	sweep := &Sweep{Parts: Parts{}, Values: cmp.Or(strings.TrimSpace(request.Values), knob.Values)}
	for i, k := range knobs {
		sweep.Parts["settings"] += option(k.Path, k.Label, i == at)
	}
	for i, c := range charted {
		sweep.Parts["measures"] += option(c.value, c.label, i == figure)
	}
	axis, points, err := s.sweep(request, knob.Path+"="+sweep.Values)
	if err != nil {
		// The choices still have to reach the page, for the reader to mend the values.
		problem := diag.From(err)[0]
		sweep.Parts["sweep"] = markup.F(`<p class="pg-error" role="alert">%s</p>`, diag.Problem{What: problem.What, Remedy: problem.Remedy}.Error())
		return sweep, nil
	}
	sweep.Parts["sweep"] = sweepChart(knob.Label, charted[figure], axis.Values, points)
	sweep.CSV = string(batch.SweepCSV([]batch.Axis{axis}, points))
	return sweep, nil
}

func (s *Session) sweep(request SweepRequest, vary string) (batch.Axis, []batch.Point, error) {
	axis, err := batch.ParseAxis(vary)
	if err != nil || len(axis.Values) > mostSweepValues {
		return axis, nil, diag.Problem{What: "a sweep takes 1 to " + words.Count(mostSweepValues) + " values", Remedy: "put commas between them, as in 1, 2, 4"}
	}
	points, err := batch.Sweep(s.Brokers, fileName, []byte(request.Source), []batch.Axis{axis}, max(request.Seeds, 1), batch.Options{Workers: 1, Progress: s.Progress})
	return axis, points, err
}

// tellingKnob is the setting that a finding would change, or else the first.
func (r *recording) tellingKnob(knobs []editor.Knob) int {
	for _, f := range r.result.Findings {
		for _, change := range f.Mend {
			if i := slices.IndexFunc(knobs, func(k editor.Knob) bool { return strings.HasPrefix(change, k.Path+"=") }); i >= 0 {
				return i
			}
		}
	}
	return 0
}

// tellingFigure is the first harm that the run shows, or else the first group's latency.
func (r *recording) tellingFigure() string {
	telling := ""
	for i := range r.result.Groups {
		g := &r.result.Groups[i]
		for _, m := range measures {
			if m.harm && m.read(g) > 0 {
				return g.Name + "." + m.name
			}
		}
		telling = cmp.Or(telling, g.Name+".latency_ms.p99")
	}
	return telling
}

func figureChoices(s *scenario.Scenario) []choice {
	choices := []choice{{"elapsed_ms", "Time taken"}}
	for _, g := range s.Groups[:min(len(s.Groups), shownGroups)] {
		for _, m := range measures {
			choices = append(choices, choice{g.Name + "." + m.name, g.Name + ": " + strings.ToLower(m.label)})
		}
	}
	return choices
}

func sweepChart(setting string, figure choice, values []string, points []batch.Point) markup.HTML {
	const mostLabels = 8
	format, highest := formatOf(figure.value), 0.0
	for _, p := range points {
		highest = max(highest, p.Figures[figure.value].Max)
	}
	top := roundUp(highest)
	x := func(i int) float64 { return 100 * (float64(i) + 0.5) / float64(len(points)) }
	y := func(v float64) float64 { return 100 - 100*v/top }
	seeded := points[0].Seeds > 1

	var drawing, rows markup.Builder
	for i, p := range points {
		spread := p.Figures[figure.value]
		if i > 0 {
			drawing.F(`<line class="pg-trend" x1="%.1f%%" y1="%.1f%%" x2="%.1f%%" y2="%.1f%%"/>`, x(i-1), y(points[i-1].Figures[figure.value].Mean), x(i), y(spread.Mean))
		}
		drawing.F(`<line class="pg-spread" x1="%.1f%%" x2="%.1f%%" y1="%.1f%%" y2="%.1f%%"/>`, x(i), x(i), y(spread.Min), y(spread.Max))
		drawing.F(`<circle class="pg-point" cx="%.1f%%" cy="%.1f%%" r="4"/>`, x(i), y(spread.Mean))
		if i%((len(points)+mostLabels-1)/mostLabels) == 0 {
			drawing.F(`<text class="pg-x" x="%.1f%%" y="100%%" dy="18">%s</text>`, x(i), values[i])
		}
		rows.F(`<tr><th scope="row">%s</th><td>%s</td>%s<td>%s</td></tr>`, values[i], format(spread.Mean),
			markup.If(seeded, markup.F(`<td>%s to %s</td>`, format(spread.Min), format(spread.Max))),
			changeButton(markup.F(`Use<span class="visually-hidden"> %s</span>`, values[i]), settingsOf(p)))
	}
	title := figure.label + " against " + setting
	return markup.F(`<figure class="pg-sweep"><figcaption><b>%s</b><span>against %s</span></figcaption>%s</figure>%s`,
		figure.label, setting, plot(title, top, format, drawing.HTML()), scroller("The sweep's figures", markup.F(
			`<thead><tr><th scope="col">%s</th><th scope="col">%s</th>%s<th scope="col">In the scenario</th></tr></thead><tbody>%s</tbody>`,
			setting, figure.label, markup.If(seeded, `<th scope="col">Over the seeds</th>`), rows.HTML())))
}

func settingsOf(p batch.Point) (changes []string) {
	for path, value := range p.Settings {
		changes = append(changes, path+"="+value)
	}
	return changes
}
