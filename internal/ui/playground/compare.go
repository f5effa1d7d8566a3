package playground

import (
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
)

const mostCompared = 4

// CompareRequest asks for a scenario beside an earlier text of it or, without one, on several brokers.
type CompareRequest struct {
	Subject
	Before string `json:"before"`
	// Brokers is nil until the reader has picked.
	Brokers []string `json:"brokers"`
}

// Comparison is runs side by side, and the brokers that are picked.
type Comparison struct {
	Parts   Parts    `json:"parts"`
	Brokers []string `json:"brokers"`
}

// side is one column of a comparison. Where the scenario cannot run, it has the reason and no recording.
type side struct {
	title, source string
	changes       []string
	broker        string
	*recording
	err error
}

// Compare sets runs side by side, and marks where they differ from the first.
func (s *Session) Compare(request CompareRequest) (*Comparison, error) {
	now, err := scenario.Parse(fileName, []byte(request.Source))
	if err != nil {
		return nil, err
	}
	ids := s.compared(now.Broker, request.Brokers)
	parts := Parts{"brokers": s.brokerPicker(ids)}
	var sides []*side
	if request.Before != "" {
		sides = []*side{{title: "Before", source: request.Before}, {title: "After", source: request.Source}}
		parts["comparison"] = changed(request.Before, request.Source)
	} else {
		for _, id := range ids {
			sides = append(sides, &side{title: s.Brokers.Get(id).Name, broker: id, source: request.Source, changes: []string{"broker=" + id}})
		}
	}
	if len(sides) < 2 {
		parts["comparison"] = `<p class="pg-aside">Pick two to four brokers.</p>`
		return &Comparison{parts, ids}, nil
	}
	for i, one := range sides {
		share := 1 / float64(len(sides))
		if one.recording, one.err = record(s.Brokers, one.source, one.changes, s.stretch(float64(i)*share, float64(i+1)*share)); one.err == nil {
			one.broker = one.scenario.Broker
			one.events, one.stills = nil, nil
		}
	}
	parts["comparison"] += scroller("Side by side", s.comparison(sides)) + verdicts(request.Links, sides)
	return &Comparison{parts, ids}, nil
}

// compared starts with the scenario's broker and the first two of other systems.
func (s *Session) compared(own string, picked []string) []string {
	known := simulator.BrokerIDs(s.Brokers)
	if picked == nil {
		picked = []string{own}
		for _, id := range known {
			if id != own && s.Brokers.Get(id).VariantOf == "" && len(picked) < 3 {
				picked = append(picked, id)
			}
		}
	}
	ids := []string{}
	for _, id := range picked {
		if slices.Contains(known, id) && !slices.Contains(ids, id) && len(ids) < mostCompared {
			ids = append(ids, id)
		}
	}
	return ids
}

func (s *Session) brokerPicker(picked []string) markup.HTML {
	var b markup.Builder
	for _, id := range simulator.BrokerIDs(s.Brokers) {
		broker, on := s.Brokers.Get(id), slices.Contains(picked, id)
		b.F(`<label data-broker="%s"><input type="checkbox" name="brokers" value="%s"%s%s>%s%s</label>`, id, id,
			markup.If(on, " checked"), markup.If(!on && len(picked) == mostCompared, " disabled"), markup.Glyph(broker.Glyph), broker.Name)
	}
	return b.HTML()
}

func changed(before, after string) markup.HTML {
	differences := editor.Differences(before, after)
	if len(differences) == 0 {
		return `<p class="pg-aside">Nothing has changed yet. Change a setting or apply a mend, and its effect shows here.</p>`
	}
	const most = 12
	var b markup.Builder
	for _, d := range differences[:min(len(differences), most)] {
		b.F(`<li><code>%s</code> from <del>%s</del> to <ins>%s</ins></li>`, d.Path, d.Before, d.After)
	}
	if rest := len(differences) - most; rest > 0 {
		b.F(`<li>and %s</li>`, words.Plural(rest, "more change"))
	}
	return markup.F(`<ul class="pg-changed" aria-label="What changed">%s</ul>`, b.HTML())
}

func (s *Session) comparison(sides []*side) markup.HTML {
	var b markup.Builder
	b.Add(`<thead><tr><th scope="col">Figure</th>`)
	for _, one := range sides {
		b.F(`<th scope="col" data-broker="%s">`, one.broker)
		if broker := s.Brokers.Get(one.broker); broker != nil {
			b.Add(markup.Glyph(broker.Glyph))
		}
		b.F(` %s</th>`, one.title)
	}
	b.Add(`</tr></thead><tbody>`)
	b.Add(markedRow("Took", sides, func(r *recording) string { return words.Milliseconds(r.result.ElapsedMS) }))
	b.Add(markedRow("Drained", sides, func(r *recording) string { return map[bool]string{true: "yes", false: "no"}[r.result.Drained] }))
	b.Add(markedRow("Published", sides, func(r *recording) string { return words.Count(r.result.Published) }))
	b.Add(markedRow("Turned away", sides, func(r *recording) string {
		return words.Count(r.result.Unrouted + r.result.Refused + r.result.Deduplicated)
	}))
	for _, name := range groupNames(sides) {
		b.F(`</tbody><tbody><tr class="pg-band"><th scope="rowgroup" colspan="%d">%s</th></tr>%s`, len(sides)+1, name, backlogRow(name, sides))
		for _, m := range measures {
			b.Add(markedRow(m.label, sides, func(r *recording) string {
				if i := r.groupIndex(name); i >= 0 {
					return m.text(&r.result.Groups[i])
				}
				return "no such group"
			}))
		}
	}
	return b.HTML() + `</tbody>`
}

func verdicts(links figure.Links, sides []*side) markup.HTML {
	var b markup.Builder
	for _, one := range sides {
		b.F(`<div><h3>%s</h3>%s</div>`, one.title, one.findings(links))
	}
	return markup.F(`<div class="pg-verdicts">%s</div>`, b.HTML())
}

func (one *side) findings(links figure.Links) markup.HTML {
	var b markup.Builder
	if one.err != nil {
		problem := diag.From(one.err)[0]
		b.Add(finding("serious", markup.F("It cannot run: %s.", diag.Problem{What: problem.What, Remedy: problem.Remedy}.Error()), ""))
	} else {
		for _, f := range one.result.Findings {
			b.Add(finding(f.Severity, findingText(links, f, len(one.result.Groups)), ""))
		}
	}
	if b.HTML() == "" {
		return `<p class="pg-clear">No findings.</p>`
	}
	return markup.F(`<ul class="pg-findings">%s</ul>`, b.HTML())
}

func (r *recording) groupIndex(name string) int {
	if r == nil {
		return -1
	}
	return slices.IndexFunc(r.result.Groups[:len(r.series)], func(g result.Group) bool { return g.Name == name })
}

func groupNames(sides []*side) []string {
	var names []string
	for _, one := range sides {
		for i := 0; one.err == nil && i < len(one.series); i++ {
			if name := one.result.Groups[i].Name; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// markedRow marks each cell that differs from the first.
func markedRow(label string, sides []*side, read func(*recording) string) markup.HTML {
	var b markup.Builder
	first := ""
	for _, one := range sides {
		if one.err != nil {
			b.Add(`<td>no run</td>`)
			continue
		}
		if text := read(one.recording); first == "" || text == first {
			first = text
			b.F(`<td>%s</td>`, text)
		} else {
			b.F(`<td><mark>%s<span class="visually-hidden"> (differs)</span></mark></td>`, text)
		}
	}
	return markup.F(`<tr%s><th scope="row">%s</th>%s</tr>`, markup.If(!strings.Contains(string(b.HTML()), "<mark>"), ` class="pg-same"`), label, b.HTML())
}

// backlogRow charts a group's backlog on every side, to one scale. A run that would be a sliver on it keeps its own time.
func backlogRow(name string, sides []*side) markup.HTML {
	var highest, spanMS float64
	for _, one := range sides {
		if i := one.groupIndex(name); i >= 0 {
			highest, spanMS = max(highest, float64(one.series[i].peak)), max(spanMS, one.spanMS)
		}
	}
	var b markup.Builder
	for _, one := range sides {
		b.Add(`<td>`)
		if i := one.groupIndex(name); i >= 0 {
			shownMS := spanMS
			if one.spanMS < spanMS/20 {
				shownMS = one.spanMS
			}
			b.F(`%s at most %s`, backlogChart.draw(one.series[i], highest, shownMS), words.Count(one.series[i].peak))
		}
		b.Add(`</td>`)
	}
	return markup.F(`<tr><th scope="row">Backlog</th>%s</tr>`, b.HTML())
}
