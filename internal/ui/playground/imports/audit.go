package imports

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
)

// AuditRequest asks for an audit of the scenario or, if Origin is set, of the files that it came from.
type AuditRequest struct {
	playground.Subject
	Origin *Files `json:"origin,omitempty"`
	// Edits are what the reader has done to the imported scenario. Those to its workload apply to the files too.
	Edits []Edit `json:"edits,omitempty"`
	// AsEdited asks for the scenario to be audited although it has an Origin.
	AsEdited bool `json:"as_edited,omitempty"`
}

// Edit is a scenario's text before and after some changes.
type Edit struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// Audited is an audit, and the name of what it is about.
type Audited struct {
	Title string           `json:"title"`
	Parts playground.Parts `json:"parts"`
}

// Audit puts each group through the usual faults.
func Audit(brokers *catalog.Catalog, request AuditRequest, progress func(done float64) bool) (*Audited, error) {
	audited, options := &Audited{Title: "this scenario", Parts: playground.Parts{}}, audit.Options{Progress: progress}
	files := &Files{Files: []playground.File{{Name: "scenario", Content: []byte(request.Source)}}}
	if request.Origin != nil && !request.AsEdited {
		files, audited.Title = request.Origin, request.Origin.title()
		options.VHost, options.Workload = files.VHost, workload(request.Edits)
	}
	set, err := files.set()
	if err != nil {
		return nil, err
	}
	report, err := audit.Files(brokers, set, options)
	if err != nil {
		return nil, err
	}
	if files == request.Origin {
		audited.Parts["audited"] = verdict(report)
	}
	choice := markup.If(request.Origin != nil && len(request.Edits) > 0, markup.E("div.pg-options",
		markup.E("label", markup.E("input", markup.A("type", "checkbox"), markup.Flag("checked", request.AsEdited)), "Audit the scenario as edited"),
		markup.E("span.flow-note", "The audit of the files takes over only your changes to traffic, workers and handlers.")))
	head := widget.ColumnHeads("Fault", "Lost", "Repeated", "Stuck", "Dead-lettered", "In the scenario")
	audited.Parts["audit"] = choice + findings(request.Links, report) + widget.Table("What each fault did", head, markup.Each(report.Groups, auditedGroup))
	return audited, nil
}

// workload picks the changes to what no file states.
func workload(edits []Edit) (changes []scenario.Change) {
	for _, edit := range edits {
		before, beforeErr := scenario.Parse("", []byte(edit.Before))
		after, afterErr := scenario.Parse("", []byte(edit.After))
		if beforeErr != nil || afterErr != nil {
			continue
		}
		for _, d := range editor.Differences(edit.Before, edit.After) {
			change := scenario.Change{Path: d.Path, Value: scenario.YAML(d.After)}
			if d.After == editor.Unset {
				change.Value = nil
			}
			if isWorkload(d.Path, before, after) {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// isWorkload is false for an item that was added, removed or renamed, which the files cannot have.
func isWorkload(path string, before, after *scenario.Scenario) bool {
	has := func(item string, keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(path+".", item+"."+key+".") })
	}
	for i, p := range before.Producers {
		if len(after.Producers) == len(before.Producers) && after.Producers[i].Name == p.Name &&
			has("producers."+cmp.Or(p.Name, strconv.Itoa(i+1)), "count", "for", "rate", "arrivals", "size", "keys") {
			return true
		}
	}
	return slices.ContainsFunc(before.Groups, func(g scenario.Group) bool {
		return has("groups."+g.Name, "workers", "concurrency", "handler.time", "handler.idempotent") &&
			slices.ContainsFunc(after.Groups, func(later scenario.Group) bool { return later.Name == g.Name })
	})
}

func verdict(report *audit.Report) markup.HTML {
	serious := 0
	for _, f := range report.Findings {
		if f.Severity == "serious" {
			serious++
		}
	}
	text := "The audit has " + words.Plural(len(report.Findings), "finding")
	if serious > 0 {
		text += ", " + words.Count(serious) + " of them serious"
	}
	return markup.E("span", markup.Class("pg-harm", serious > 0), text, ".")
}

func findings(links picture.Links, report *audit.Report) markup.HTML {
	items := markup.Each(report.Broken, func(_ int, p diag.Problem) markup.HTML {
		return picture.FindingItem("serious", "Not audited: "+problemText(p), "")
	})
	items += markup.Each(report.Findings, func(_ int, f audit.Finding) markup.HTML {
		text := links.FindingText(result.Finding{Group: f.Group, Text: f.Text, Guide: f.Guide}, len(report.Groups))
		if f.Fix != "" {
			text += markup.E("span.pg-fix", markup.If(f.Line > 0, place(f.Pos)), markup.Inline(f.Fix))
		}
		return picture.FindingItem(f.Severity, text, widget.FixButton(f.Mend))
	})
	if !slices.ContainsFunc(report.Groups, func(g audit.Group) bool { return len(g.Trials) > 0 }) {
		items += picture.FindingItem("warning", "No group could be put through the faults, so this audit says little.", "")
	}
	return cmp.Or(picture.FindingList(items), `<p class="pg-clear">The audit found nothing to change.</p>`)
}

func auditedGroup(_ int, g audit.Group) markup.HTML {
	harm := func(n int) markup.HTML { return markup.E("td", markup.Class("pg-harm", n > 0), words.Count(n)) }
	rows := markup.If(g.Skipped != "", markup.F(`<tr><td class="pg-skipped" colspan="6">Not tried: %s</td></tr>`, g.Skipped))
	for _, trial := range g.Trials {
		fault := audit.FaultTitle(trial.Fault)
		if fault = "A " + fault; trial.Fault == "outage" {
			fault = "An outage"
		}
		replay := widget.ChangeButton(markup.F(`Replay<span class="visually-hidden"> %s in %s</span>`, strings.ToLower(fault), g.Name), trial.Changes)
		rows += widget.Row(fault, harm(trial.Lost), harm(trial.Repeated), harm(trial.Stuck), markup.E("td", words.Count(trial.DeadLettered)), markup.E("td", replay))
	}
	return widget.Section(g.Name, 6, rows)
}
