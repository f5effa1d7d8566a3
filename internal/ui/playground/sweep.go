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

// choice is a metric that can be charted, under the path that a sweep knows it by.
type choice struct {
	value, label string
	metric       heading
}

// sweepPoint is the outcome at one value of the setting, or the reason why that value cannot run.
type sweepPoint struct {
	batch.Point
	value string
	err   error
}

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
	setting, charted := settings[at], metricChoices(r.Run)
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
	axis, err := batch.ParseAxis(setting.Path + "=" + sweep.Values)
	if err != nil || len(axis.Values) > mostSweepValues {
		// The choices still have to reach the page, for the reader to correct the values.
		sweep.Parts["sweep"] = alert("A sweep takes 1 to " + words.Count(mostSweepValues) + " values. Put commas between them, as in 1, 2, 4, or give a range, as in 1..8.")
		return sweep, nil //nolint:nilerr // The alert reports it.
	}
	points := s.sweep(request, axis)
	var ran []batch.Point
	for _, p := range points {
		if p.err == nil {
			ran = append(ran, p.Point)
		}
	}
	if ran == nil {
		sweep.Parts["sweep"] = alert(points[0].value + " cannot run: " + firstProblem(points[0].err))
		return sweep, nil
	}
	sweep.Parts["sweep"] = sweepChart(setting.Label, charted[plotted], points)
	sweep.CSV = string(batch.SweepCSV([]batch.Axis{axis}, ran))
	return sweep, nil
}

func alert(text string) markup.HTML { return markup.E("p.pg-error", markup.A("role", "alert"), text) }

// sweep runs each value on its own, so that one which the scenario refuses does not stop the others.
func (s *Session) sweep(request SweepRequest, axis batch.Axis) []sweepPoint {
	points := make([]sweepPoint, len(axis.Values))
	for i, value := range axis.Values {
		options := batch.Options{Workers: 1, Progress: s.share(i, len(points))}
		one, err := batch.Sweep(s.Brokers, fileName, []byte(request.Source), []batch.Axis{{Path: axis.Path, Values: []string{value}}}, max(request.Seeds, 1), options)
		if points[i] = (sweepPoint{value: value, err: err}); err == nil {
			points[i].Point = one[0]
		} else {
			points[i].err = quotingLine(request.Source, axis.Path+"="+value, err)
		}
	}
	return points
}

// quotingLine adds the line at fault to an error, if a change has made another part of the scenario invalid.
func quotingLine(source, change string, err error) error {
	changed, setErr := scenario.Set([]byte(source), change)
	if setErr != nil {
		return err
	}
	_, parseErr := scenario.Parse(fileName, changed)
	if parseErr == nil {
		return err
	}
	problem, lines := diag.From(parseErr)[0], strings.Split(string(changed), "\n")
	if problem.Line >= 1 && problem.Line <= len(lines) {
		problem.What = "at “" + strings.TrimLeft(lines[problem.Line-1], " -") + "”, " + problem.What
	}
	return problem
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
	if r.Result.ConfirmedLost > 0 {
		return "confirmed_lost"
	}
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

func metricChoices(r *replay.Run) []choice {
	s := r.Scenario
	choices := []choice{{"elapsed_ms", "Time taken", heading{name: "elapsed_ms"}}}
	for _, m := range runMetricsOf(r) {
		choices = append(choices, choice{m.name, m.label, m.heading})
	}
	for _, g := range s.Groups[:min(len(s.Groups), replay.MaxGroups)] {
		for _, m := range slices.Concat(metrics, scalingMetrics) {
			choices = append(choices, choice{g.Name + "." + m.name, g.Name + ": " + strings.ToLower(m.label), m.heading})
		}
	}
	return choices
}
