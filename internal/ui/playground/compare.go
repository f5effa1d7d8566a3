package playground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// CompareRequest asks for a scenario beside an earlier text of it, with several clients, or else on several brokers.
type CompareRequest struct {
	Subject
	Before   string `json:"before"`
	ByClient bool   `json:"by_client"`
	// Brokers and Clients are nil until the reader has picked.
	Brokers []string `json:"brokers"`
	Clients []string `json:"clients"`
}

// Comparison is runs side by side, and what is picked.
type Comparison struct {
	Parts   Parts    `json:"parts"`
	Brokers []string `json:"brokers"`
	Clients []string `json:"clients"`
}

// Compare sets runs side by side, and marks where they differ from the first.
func (s *Session) Compare(request CompareRequest) (*Comparison, error) {
	now, err := scenario.Parse(fileName, []byte(request.Source))
	if err != nil {
		return nil, err
	}
	c := &Comparison{Parts: Parts{}, Brokers: s.pickedBrokers(now.Broker, request.Brokers), Clients: s.pickedClients(now.Broker, request.Clients)}
	var sides []*side
	picks := "brokers"
	switch {
	case request.Before != "":
		sides = []*side{{title: "Before", source: request.Before}, {title: "After", source: request.Source}}
		c.Parts["comparison"] = changed(request.Before, request.Source)
	case request.ByClient:
		picks, c.Parts["brokers"] = "clients", s.clientPicker(now.Broker, c.Clients)
		for _, id := range c.Clients {
			sides = append(sides, &side{title: id, source: request.Source, broker: s.brokerFor(id, now.Broker), client: id})
		}
	default:
		c.Parts["brokers"] = s.brokerPicker(c.Brokers)
		for _, id := range c.Brokers {
			sides = append(sides, &side{title: s.Brokers.Get(id).Name, source: request.Source, broker: id})
		}
	}
	if len(sides) < 2 {
		c.Parts["comparison"] = markup.E("p.pg-aside", "Pick two to four ", picks, ".")
		return c, nil
	}
	for i, one := range sides {
		one.err = s.run(one, s.share(i, len(sides)))
	}
	c.Parts["comparison"] += s.comparison(sides) + verdicts(request.Links, sides)
	return c, nil
}

func changed(before, after string) markup.HTML {
	differences := editor.Differences(before, after)
	if len(differences) == 0 {
		return `<p class="pg-aside">Nothing has changed yet. Change a setting or apply a fix, and its effect shows here.</p>`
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
	var runs []*replay.Run
	for _, one := range sides {
		if one.err == nil {
			runs = append(runs, one.Run)
		}
	}
	head := widget.ColumnHeads("Metric") + markup.Each(sides, func(_ int, one *side) markup.HTML {
		var glyph markup.HTML
		if broker := s.Brokers.Get(one.broker); broker != nil {
			glyph = markup.Glyph(broker.Glyph)
		}
		return markup.E("th", markup.A("scope", "col"), markup.A("data-broker", one.broker), glyph, " ", one.title)
	})
	totals := markup.E("tbody",
		markedRow("Time taken", sides, func(r *recording) string { return words.Milliseconds(r.Result.ElapsedMS) }),
		markedRow("Drained", sides, func(r *recording) string { return map[bool]string{true: "yes", false: "no"}[r.Result.Drained] }),
		markedRow("Published", sides, func(r *recording) string { return words.Count(r.Result.Published) }),
		markedRow("Not accepted", sides, func(r *recording) string {
			return words.Count(r.Result.Unrouted + r.Result.Refused + r.Result.Deduplicated)
		}),
		markup.Each(runMetricsOf(runs...), func(_ int, m runMetric) markup.HTML {
			return markedRow(m.label, sides, func(r *recording) string { return m.format(m.read(r.Result)) })
		}))
	return widget.Table("Side by side", head, totals+markup.Each(groupNames(sides), func(_ int, name string) markup.HTML {
		return widget.Section(name, len(sides)+1, brokerRow(name, sides)+backlogRow(name, sides)+markup.Each(metricsOf(runs...), func(_ int, m metric) markup.HTML {
			return markedRow(m.label, sides, func(r *recording) string {
				if i := r.GroupIndex(name); i >= 0 {
					return m.text(&r.Result.Groups[i])
				}
				return "no such group"
			})
		}))
	}))
}

func verdicts(links picture.Links, sides []*side) markup.HTML {
	var b markup.Builder
	for _, one := range sides {
		b.F(`<div><h3>%s</h3>%s</div>`, one.title, one.findings(links))
	}
	return markup.F(`<div class="pg-verdicts">%s</div>`, b.HTML())
}

func (one *side) findings(links picture.Links) markup.HTML {
	if one.err != nil {
		return picture.FindingList(picture.FindingItem("serious", markup.F("It cannot run: %s.", firstProblem(one.err)), ""))
	}
	return cmp.Or(links.Findings(one.Run, nil), `<p class="pg-clear">No findings.</p>`)
}

// firstProblem words an error without its position, which means nothing beside a table or a chart.
func firstProblem(err error) string {
	problem := diag.From(err)[0]
	return diag.Problem{What: problem.What, Remedy: problem.Remedy}.Error()
}

// series returns nil if the side did not run, or has no series for the group.
func (one *side) series(group string) *replay.Series {
	if one.err != nil {
		return nil
	}
	if i := one.GroupIndex(group); i >= 0 && i < len(one.Series) {
		return one.Series[i]
	}
	return nil
}

func groupNames(sides []*side) []string {
	var names []string
	for _, one := range sides {
		for i := 0; one.err == nil && i < len(one.Series); i++ {
			if name := one.Result.Groups[i].Name; !slices.Contains(names, name) {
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
	return widget.Row(label, markup.Class("pg-same", !strings.Contains(string(b.HTML()), "<mark>")), b.HTML())
}

// brokerRow says which broker a group ran on, if that is not always the one that its column was asked for.
func brokerRow(name string, sides []*side) markup.HTML {
	ranOn := func(r *recording) string {
		if i := r.GroupIndex(name); i >= 0 {
			return r.Layout.Groups[i].Broker
		}
		return r.Scenario.Broker
	}
	differs := slices.ContainsFunc(sides, func(one *side) bool { return one.err == nil && ranOn(one.recording) != one.Scenario.Broker })
	return markup.If(differs, markedRow("Ran on", sides, func(r *recording) string { return r.Brokers.Get(ranOn(r)).Name }))
}

// backlogRow charts a group's backlog on every side, to one scale. A run that would be a sliver on it keeps its own time.
func backlogRow(name string, sides []*side) markup.HTML {
	var highest, spanMS float64
	for _, one := range sides {
		if s := one.series(name); s != nil {
			highest, spanMS = max(highest, float64(s.PeakBacklog)), max(spanMS, s.SpanMS)
		}
	}
	return widget.Row("Backlog", markup.Each(sides, func(_ int, one *side) markup.HTML {
		s, shownMS := one.series(name), spanMS
		if s == nil {
			return markup.E("td")
		}
		if s.SpanMS < spanMS/20 {
			shownMS = s.SpanMS
		}
		return markup.E("td", picture.BacklogChart.Draw(s, highest, shownMS, ""), " at most ", words.Count(s.PeakBacklog))
	}))
}
