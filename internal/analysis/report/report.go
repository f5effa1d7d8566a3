// Package report writes a run, a comparison or a sizing as Markdown to attach to a design
// document: the assumptions, a Mermaid diagram, the table, the findings and a playground link.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/size"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/cost"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/model/sharelink"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/mdtext"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// Source is what a report is about.
type Source struct {
	Brokers *catalog.Catalog
	// Name and Text are those of the scenario's file, and Changes is what the flags changed in it.
	Name    string
	Text    []byte
	Changes []string
	// Site is the address of the guide and its playground, ending in a slash.
	Site string
}

// run is one column of a report: a scenario and its result.
type run struct {
	scenario *scenario.Scenario
	result   *result.Result
	// changes leads from the source to this scenario.
	changes []string
}

type document struct {
	Source
	runs       []run
	paragraphs []string
}

func (d *document) add(format string, args ...any) {
	d.paragraphs = append(d.paragraphs, strings.TrimRight(fmt.Sprintf(format, args...), "\n"))
}

func (d *document) list(items []string) {
	if len(items) > 0 {
		d.add("- %s", strings.Join(items, "\n- "))
	}
}

// Run reports one run.
func Run(src Source, s *scenario.Scenario, r *result.Result) (string, error) {
	d := &document{Source: src, runs: []run{{scenario: s, result: r}}}
	verdicts, err := simulator.Judge(s, r)
	if err != nil {
		return "", err
	}
	d.open(s)
	end := "The backlog had drained after"
	if !r.Drained {
		end = "The backlog had **not** drained after"
	}
	d.add("On %s, %s published. %s %s. Thirty days of such runs cost about %s.",
		d.name(r.Broker), words.Plural(r.Published, "message")+agree(r.Published, " was", " were"), end, words.Milliseconds(r.ElapsedMS), dollars(r.Cost.Total))
	return d.close(func() {
		d.results()
		d.expectations(verdicts)
	})
}

// Compare reports one scenario on several brokers.
func Compare(src Source, s *scenario.Scenario, results []*result.Result) (string, error) {
	d := &document{Source: src}
	var names []string
	for _, r := range results {
		change := scenario.Change{Path: "broker", Value: r.Broker}
		on, err := s.With(change)
		if err != nil {
			return "", err
		}
		d.runs, names = append(d.runs, run{on, r, []string{change.String()}}), append(names, d.name(r.Broker))
	}
	d.open(s)
	d.add("The same workload was run on %s, each with its own rules and defaults.", words.List(names))
	return d.close(d.results)
}

// Size reports the cheapest set-up on each broker.
func Size(src Source, s *scenario.Scenario, answers []size.Answer, seeds int) (string, error) {
	d := &document{Source: src}
	rows := [][]string{{"Broker", "Meets the goal", "Set-up", "Broker cost", "Worker cost", "Total for 30 days"}}
	var limits, goals []string
	for _, a := range answers {
		d.runs = append(d.runs, run{a.Scenario, a.Result, a.Set})
		met, c := "Yes", a.Result.Cost
		if !a.Met {
			met = "**No**, this is the nearest"
		}
		rows = append(rows, []string{d.name(a.Broker), met, mdtext.Escape(a.Setup), dollars(c.Broker), dollars(c.Workers), "**" + dollars(c.Total) + "**"})
		limit := "**" + d.name(a.Broker) + ".** " + mdtext.Escape(a.Limit)
		for _, ignored := range a.Ignored {
			limit += "\n  - Not applied as written: " + mdtext.Escape(ignored)
		}
		limits = append(limits, limit)
	}
	for _, e := range s.Expect {
		goals = append(goals, mdtext.Code(e.Figure+" "+e.Op+" "+e.Value))
	}
	d.open(s)
	if i := size.Cheapest(answers); i >= 0 {
		a := answers[i]
		d.add("**The cheapest set-up that meets the goal is %s with %s, at %s for 30 days.**", d.name(a.Broker), mdtext.Escape(a.Setup), dollars(a.Result.Cost.Total))
	} else {
		d.add("**No set-up meets the goal.**")
	}
	d.add("The goal is %s, on each of %s.", words.List(goals), words.Plural(seeds, "seed"))
	return d.close(func() {
		d.add("%s", mdtext.Table(3, rows))
		d.add("What limits each broker:")
		d.list(limits)
		d.groupTable()
	})
}

func (d *document) open(s *scenario.Scenario) {
	d.add("# %s", mdtext.Escape(cmp.Or(s.Title, d.Name)))
	if s.Description != "" {
		d.add("%s", mdtext.Escape(s.Description))
	}
}

// close adds the sections that every report has, with its own tables in the middle.
func (d *document) close(tables func()) (string, error) {
	d.add("## Assumptions")
	if err := d.assumptions(); err != nil {
		return "", err
	}
	d.add("## Topology")
	d.add("%s", mdtext.Block("mermaid", diagram(d.runs[0].scenario, len(d.runs) == 1)))
	d.add("## Results")
	tables()
	d.add("## Findings")
	d.findings()
	d.add("## Run it yourself")
	var links []string
	for _, r := range d.runs {
		links = append(links, mdtext.Link("Open "+d.Brokers.Get(r.result.Broker).Name+" in the playground", sharelink.URL(d.Site, d.Text, slices.Concat(d.Changes, r.changes)...)))
	}
	d.list(links)
	d.add("<details><summary>The scenario</summary>\n\n%s\n\n</details>", mdtext.Block("yaml", string(d.Text)))
	return strings.Join(d.paragraphs, "\n\n") + "\n", nil
}

func (d *document) name(id string) string { return mdtext.Escape(d.Brokers.Get(id).Name) }

func dollars(amount float64) string { return mdtext.Escape(cost.Dollars(amount)) }

func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func (d *document) results() {
	d.groupTable()
	rows := [][]string{{"Broker", "Published", "Confirmed", "Confirmed and lost", "Drained", "Broker cost", "Worker cost", "Total for 30 days"}}
	for _, each := range d.runs {
		r, drained := each.result, "Yes"
		if !r.Drained {
			drained = "**No**"
		}
		metric := func(name string) string {
			v, _ := simulator.Metric(r, name)
			return words.Count(int(v))
		}
		rows = append(rows, []string{
			d.name(r.Broker), words.Count(r.Published), metric("confirmed"), metric("confirmed_lost"), drained,
			dollars(r.Cost.Broker), dollars(r.Cost.Workers), "**" + dollars(r.Cost.Total) + "**",
		})
	}
	d.add("%s", mdtext.Table(1, rows))
}

func (d *document) groupTable() {
	rows := [][]string{{"Group", "Broker", "Acked", "Dead letters", "Lost", "Held", "Duplicates", "p50", "p99", "Worst minute's p99", "Peak backlog", "Peak workers"}}
	for i := range d.runs[0].result.Groups {
		for _, each := range d.runs {
			g := each.result.Groups[i]
			row := []string{mdtext.Escape(g.Name), d.name(g.Broker)}
			if len(d.runs) > 1 && g.Broker != each.result.Broker {
				row[1] += " (its own, not " + d.name(each.result.Broker) + ")"
			}
			for _, n := range []int{g.Acked, g.DeadLettered, g.Lost, g.Held, g.Duplicates} {
				row = append(row, words.Count(n))
			}
			for _, ms := range []float64{g.LatencyMS.P50, g.LatencyMS.P99, g.WorstMinuteP99MS} {
				if row = append(row, "none"); g.HasSuccess() {
					row[len(row)-1] = words.Milliseconds(ms)
				}
			}
			rows = append(rows, append(row, words.Count(g.PeakBacklog), words.Count(g.PeakWorkers)))
		}
	}
	if len(rows) > 1 {
		d.add("%s", mdtext.Table(2, rows))
	}
}

func (d *document) expectations(verdicts []simulator.Verdict) {
	rows := [][]string{{"Expectation", "Met", "Result"}}
	for _, v := range verdicts {
		met := "Yes"
		if !v.Met {
			met = "**No**"
		}
		rows = append(rows, []string{mdtext.Code(v.Figure + " " + v.Op + " " + v.Value), met, mdtext.Escape(v.Shown)})
	}
	if len(rows) > 1 {
		d.add("%s", mdtext.Table(2, rows))
	}
}

func (d *document) findings() {
	for _, r := range d.runs {
		if len(d.runs) > 1 {
			d.add("### %s", d.name(r.result.Broker))
		}
		var items []string
		for _, f := range r.result.Findings {
			item := "**" + strings.ToUpper(f.Severity[:1]) + f.Severity[1:] + ":** " + mdtext.Link(f.ID, d.Site+f.Guide)
			if f.Group != "" {
				item += " in " + mdtext.Escape(f.Group)
			}
			if item += ". " + mdtext.Escape(f.Text); f.Mend != nil {
				item += "\n  - Fix: " + codes(f.Mend)
			}
			items = append(items, item)
		}
		if d.list(items); items == nil {
			d.add("No findings.")
		}
	}
}

func codes(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = mdtext.Code(text)
	}
	return strings.Join(spans, ", ")
}
