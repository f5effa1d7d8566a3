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
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

const mostSweepValues = 24

// SweepRequest asks for one metric against one setting. What is empty, or no longer fits the scenario, is chosen.
type SweepRequest struct {
	Source string `json:"source"`
	// Previous is the source of the last sweep. A setting and a metric follow a group or topic that was renamed since.
	Previous string `json:"previous,omitempty"`
	Setting  string `json:"setting"`
	Values   string `json:"values"`
	Metric   string `json:"figure"`
	Seeds    int    `json:"seeds"`
}

// Sweep is a sweep's chart, and the values that it ran.
type Sweep struct {
	Parts   Parts  `json:"parts"`
	Values  string `json:"values"`
	CSV     string `json:"csv"`
	Setting string `json:"setting"`
	Metric  string `json:"figure"`
}

type choice struct{ value, label string }

func (request *SweepRequest) followRenames(now *scenario.Scenario) {
	before, err := scenario.Parse(fileName, []byte(request.Previous))
	if err != nil || len(before.Groups) != len(now.Groups) || len(before.Topics) != len(now.Topics) {
		return
	}
	setting, metric := request.Setting, request.Metric
	follow := func(path string, into *string, from, to string) {
		if rest, ok := strings.CutPrefix(path, from+"."); ok {
			*into = to + "." + rest
		}
	}
	for i := range before.Groups {
		follow(setting, &request.Setting, "groups."+before.Groups[i].Name, "groups."+now.Groups[i].Name)
		follow(metric, &request.Metric, before.Groups[i].Name, now.Groups[i].Name)
	}
	for i := range before.Topics {
		follow(setting, &request.Setting, "topics."+before.Topics[i].Name, "topics."+now.Topics[i].Name)
	}
}

// Sweep runs a scenario at several values of one setting.
func (s *Session) Sweep(request SweepRequest) (*Sweep, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	settings, err := editor.Sweepables(s.Brokers, request.Source)
	if err != nil {
		return nil, err
	}
	request.followRenames(r.Scenario)
	at := slices.IndexFunc(settings, func(k editor.Sweepable) bool { return k.Path == request.Setting })
	if at < 0 {
		at, request.Values = r.suggestedSetting(settings), ""
	}
	setting, charted := settings[at], metricChoices(r.Scenario)
	plotted := slices.IndexFunc(charted, func(c choice) bool { return c.value == request.Metric })
	if plotted < 0 {
		suggested := r.suggestedMetric()
		plotted = max(slices.IndexFunc(charted, func(c choice) bool { return c.value == suggested }), 0)
	}

	sweep := &Sweep{Parts: Parts{}, Setting: setting.Path, Metric: charted[plotted].value, Values: cmp.Or(strings.TrimSpace(request.Values), setting.Values)}
	for i, k := range settings {
		sweep.Parts["settings"] += markup.Option(k.Path, k.Label, i == at)
	}
	for i, c := range charted {
		sweep.Parts["measures"] += markup.Option(c.value, c.label, i == plotted)
	}
	axis, points, err := s.sweep(request, setting.Path+"="+sweep.Values)
	if err != nil {
		// The choices still have to reach the page, for the reader to correct the values.
		sweep.Parts["sweep"] = markup.F(`<p class="pg-error" role="alert">%s</p>`, firstProblem(err))
		return sweep, nil
	}
	sweep.Parts["sweep"] = sweepChart(setting.Label, charted[plotted], axis.Values, points)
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

// suggestedSetting is the setting that a finding would change, or else the first.
func (r *recording) suggestedSetting(settings []editor.Sweepable) int {
	for _, f := range r.Result.Findings {
		for _, change := range f.Changes {
			if i := slices.IndexFunc(settings, func(k editor.Sweepable) bool { return change.Path == k.Path }); i >= 0 {
				return i
			}
		}
	}
	return 0
}

// suggestedMetric is the first harm that the run shows, or else the first group's latency.
func (r *recording) suggestedMetric() string {
	suggested := ""
	for i := range r.Result.Groups {
		g := &r.Result.Groups[i]
		for _, m := range metrics {
			if m.harm && m.read(g) > 0 {
				return g.Name + "." + m.name
			}
		}
		suggested = cmp.Or(suggested, g.Name+".latency_ms.p99")
	}
	return suggested
}

func metricChoices(s *scenario.Scenario) []choice {
	choices := []choice{{"elapsed_ms", "Time taken"}}
	for _, g := range s.Groups[:min(len(s.Groups), replay.MaxGroups)] {
		for _, m := range metrics {
			choices = append(choices, choice{g.Name + "." + m.name, g.Name + ": " + strings.ToLower(m.label)})
		}
	}
	return choices
}

func sweepChart(setting string, plotted choice, values []string, points []batch.Point) markup.HTML {
	const mostLabels = 8
	format, highest := formatOf(plotted.value), 0.0
	for _, p := range points {
		highest = max(highest, p.Figures[plotted.value].Max)
	}
	top := roundUp(highest)
	x := func(i int) float64 { return 100 * (float64(i) + 0.5) / float64(len(points)) }
	y := func(v float64) float64 { return 100 - 100*v/top }
	seeded := points[0].Seeds > 1

	var drawing, rows markup.Builder
	for i, p := range points {
		spread := p.Figures[plotted.value]
		if i > 0 {
			drawing.F(`<line class="pg-trend" x1="%.1f%%" y1="%.1f%%" x2="%.1f%%" y2="%.1f%%"/>`, x(i-1), y(points[i-1].Figures[plotted.value].Mean), x(i), y(spread.Mean))
		}
		drawing.F(`<line class="pg-spread" x1="%.1f%%" x2="%.1f%%" y1="%.1f%%" y2="%.1f%%"/>`, x(i), x(i), y(spread.Min), y(spread.Max))
		drawing.F(`<circle class="pg-point" cx="%.1f%%" cy="%.1f%%" r="4"/>`, x(i), y(spread.Mean))
		if i%((len(points)+mostLabels-1)/mostLabels) == 0 {
			drawing.F(`<text class="pg-x" x="%.1f%%" y="100%%" dy="18">%s</text>`, x(i), values[i])
		}
		rows.Add(row(values[i], markup.E("td", format(spread.Mean)), markup.If(seeded, markup.E("td", format(spread.Min), " to ", format(spread.Max))),
			markup.E("td", changeButton(markup.F(`Use<span class="visually-hidden"> %s</span>`, values[i]), settingsOf(p)))))
	}
	head := columnHeads(setting, plotted.label) + markup.If(seeded, columnHeads("Over the seeds")) + columnHeads("In the scenario")
	return markup.E("div.pg-sweep", captioned(plotted.label, markup.E("span", "against ", setting), plot(plotted.label+" against "+setting, top, format, drawing.HTML()))) +
		table("The sweep's results", head, markup.E("tbody", rows.HTML()))
}

func settingsOf(p batch.Point) (changes []string) {
	for path, value := range p.Settings {
		changes = append(changes, path+"="+value)
	}
	return changes
}
