package playground

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

const (
	// openFindings is how many findings stand open beside a run.
	openFindings = 3
	// toldGroups is the most groups that each get a sentence.
	toldGroups = 3
)

// ReportRequest asks for the outcome of a run, with the charts of one group.
type ReportRequest struct {
	Subject
	Group string `json:"group"`
}

// Report is all that does not change with the playhead.
type Report struct {
	SpanMS float64 `json:"span_ms"`
	Parts  Parts   `json:"parts"`
	// Message is the one whose life is most worth a look, or 0 if looking would take another long run.
	Message int `json:"message"`
}

// Report runs a scenario.
func (s *Session) Report(request ReportRequest) (*Report, error) {
	r, err := s.recording(request.Source)
	if err != nil {
		return nil, err
	}
	told, err := request.Links.Tell(s.Brokers, r.scenario, r.result, nil)
	if err != nil {
		return nil, err
	}
	report := &Report{SpanMS: r.spanMS, Parts: Parts{
		"sentence": told.Sentence,
		"evidence": told.Evidence,
		"findings": findings(request.Links, r.result) + unmet(r),
		"figures":  figures(r.result),
		"targets":  targets(r.result),
		"notable":  r.notable.draw(),
		"charted":  "",
		"charts":   `<p class="flow-note">There is no group to chart.</p>`,
	}}
	if len(r.result.Groups) > toldGroups {
		report.Parts["sentence"] = totals(r.result)
	}
	if groups := r.result.Groups[:len(r.series)]; len(groups) > 0 {
		chosen := max(slices.IndexFunc(groups, func(g result.Group) bool { return g.Name == request.Group }), 0)
		for i, g := range groups {
			report.Parts["charted"] += option(g.Name, g.Name, i == chosen)
		}
		report.Parts["charts"] = charts(r.series[chosen], &groups[chosen])
	}
	if r.stills == nil {
		report.Message = r.notable.first()
	}
	return report, nil
}

// totals sums up a run of many groups in one sentence.
func totals(r *result.Result) markup.HTML {
	var all result.Group
	for _, g := range r.Groups {
		all.Copies += g.Copies
		all.Acked += g.Acked
		all.DeadLettered += g.DeadLettered
		all.Lost += g.Lost
		all.Held += g.Held
		all.Duplicates += g.Duplicates
	}
	return markup.F("%s became %s in %s: %s acked, %s dead-lettered, %s lost and %s still held, with %s.",
		words.Plural(r.Published, "message"), words.Plural(all.Copies, "copy"), words.Plural(len(r.Groups), "group"),
		words.Count(all.Acked), words.Count(all.DeadLettered), words.Count(all.Lost), words.Count(all.Held), words.Plural(all.Duplicates, "duplicate"))
}

func option(value, text string, selected bool) markup.HTML {
	return markup.F(`<option value="%s"%s>%s</option>`, value, markup.If(selected, " selected"), text)
}

func findings(links figure.Links, r *result.Result) markup.HTML {
	all := r.Findings
	if len(all) == 0 {
		return markup.F(`<p class="pg-clear">%sNo findings: the simulator saw nothing wrong in this run.</p>`, figure.Icon("acked"))
	}
	list := func(some []result.Finding) markup.HTML {
		var b markup.Builder
		for _, f := range some {
			b.Add(finding(f.Severity, findingText(links, f, len(r.Groups)), mendButton(f.Mend)))
		}
		return markup.F(`<ul class="pg-findings">%s</ul>`, b.HTML())
	}
	open := min(len(all), openFindings)
	return list(all[:open]) + markup.If(open < len(all),
		markup.F(`<details class="pg-more"><summary>%s</summary>%s</details>`, words.Plural(len(all)-open, "more finding"), list(all[open:])))
}

func finding(severity string, text, action markup.HTML) markup.HTML {
	return markup.F(`<li data-severity="%s"><b>%s</b><p>%s</p>%s</li>`, severity, severity, text, action)
}

// findingText names the finding's group if there are several.
func findingText(links figure.Links, f result.Finding, groups int) markup.HTML {
	return markup.If(groups > 1 && f.Group != "", markup.F("<b>%s:</b> ", f.Group)) + markup.Inline(f.Text) + links.Why(f)
}

func mendButton(changes []string) markup.HTML {
	if len(changes) == 0 {
		return ""
	}
	var b markup.Builder
	for _, change := range changes {
		path, value, _ := strings.Cut(change, "=")
		if value == "null" {
			value = "unset"
		}
		_, key, own := strings.Cut(path, ".native.")
		if !own {
			key = path[strings.LastIndexByte(path, '.')+1:]
			if strings.HasSuffix(path, ".retry."+key) {
				key = "retry." + key
			}
		}
		b.F(` <code>%s: %s</code>`, key, strings.Trim(value, `"`))
	}
	return changeButton(markup.F("Mend<span>%s</span>", b.HTML()), changes)
}

// changeButton applies PATH=VALUE changes to the scenario.
func changeButton(label markup.HTML, changes []string) markup.HTML {
	text, _ := json.Marshal(changes) // Strings always encode.
	return markup.F(`<button type="button" data-changes="%s">%s</button>`, string(text), label)
}

// unmet warns that the scenario's own expectations would fail `brokerlab run`.
func unmet(r *recording) markup.HTML {
	problems := simulator.Check(r.scenario, r.result)
	if len(problems) == 0 {
		return ""
	}
	text := markup.F("The scenario's <code>expect</code> no longer holds: %s.", problems[0].What)
	return markup.F(`<ul class="pg-findings">%s</ul>`, finding("note", text, changeButton("Remove <code>expect</code>", []string{"expect=null"})))
}

// measure is a figure of a group, under the name that simulator.Metric knows it by.
type measure struct {
	name, label string
	// harm says that any amount of it is bad news.
	harm bool
	read func(g *result.Group) float64
}

var measures = []measure{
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

// formatOf picks how a figure is written from the end of its name.
func formatOf(name string) func(float64) string {
	if strings.HasSuffix(name, "elapsed_ms") || strings.HasSuffix(name, "latency_ms.p50") || strings.HasSuffix(name, "latency_ms.p99") {
		return words.Milliseconds
	}
	return words.Round
}

func (m measure) text(g *result.Group) string { return formatOf(m.name)(m.read(g)) }

func figures(r *result.Result) markup.HTML {
	var b markup.Builder
	b.Add(`<thead><tr><th scope="col">Group</th>`)
	for _, m := range measures {
		b.F(`<th scope="col">%s</th>`, m.label)
	}
	b.Add(`</tr></thead><tbody>`)
	for i := range r.Groups {
		g := &r.Groups[i]
		b.F(`<tr><th scope="row">%s</th>`, g.Name)
		for _, m := range measures {
			b.F(`<td data-figure="%s"%s>%s</td>`, m.name, markup.If(m.harm && m.read(g) > 0, ` class="pg-harm"`), m.text(g))
		}
		b.Add(`</tr>`)
	}
	return scroller("Figures of each group", b.HTML()+`</tbody>`)
}

// targets lists what an event can befall, as GROUP/WORKER by number, where worker 0 is the whole group.
func targets(r *result.Result) markup.HTML {
	var b markup.Builder
	for i, g := range r.Groups[:min(len(r.Groups), shownGroups)] {
		group := strconv.Itoa(i+1) + "/"
		for n := range min(len(g.Workers), shownWorkers) {
			b.Add(option(group+strconv.Itoa(n+1), g.Name+", worker "+strconv.Itoa(n+1), false))
		}
		b.Add(option(group+"0", g.Name+", all workers", false))
	}
	return b.HTML()
}
