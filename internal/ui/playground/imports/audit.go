package imports

import (
	"cmp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/widget"
)

// AuditRequest asks for an audit of the scenario or, if Origin is set, of the topology that it came from.
type AuditRequest struct {
	playground.Subject
	Origin *Files `json:"origin,omitempty"`
}

var faultNames = map[string]string{"poison": "A poison message", "slow": "A slow handler", "crash": "A crash", "outage": "An outage"}

// Audit puts each group through the usual faults.
func Audit(brokers *catalog.Catalog, request AuditRequest, progress func(done float64) bool) (playground.Parts, error) {
	files := cmp.Or(request.Origin, &Files{Files: []playground.File{{Name: "scenario", Content: []byte(request.Source)}}})
	file := files.Files[0]
	report, err := audit.File(brokers, file.Name, file.Content, audit.Options{VHost: files.VHost, Progress: progress})
	if err != nil {
		return nil, err
	}
	findings := picture.FindingList(markup.Each(report.Findings, func(_ int, f audit.Finding) markup.HTML {
		text := request.Links.FindingText(result.Finding{Group: f.Group, Text: f.Text, Guide: f.Guide}, len(report.Groups))
		if f.Fix != "" {
			text += markup.E("span.pg-fix", markup.If(f.Line > 0, markup.F("<b>%s, line %d:</b> ", file.Name, f.Line)), markup.Inline(f.Fix))
		}
		return picture.FindingItem(f.Severity, text, widget.FixButton(f.Mend))
	}))
	head := widget.ColumnHeads("Fault", "Lost", "Repeated", "Stuck", "Dead-lettered", "In the scenario")
	return playground.Parts{"audit": cmp.Or(findings, `<p class="pg-clear">The audit found nothing to change.</p>`) +
		widget.Table("What each fault did", head, markup.Each(report.Groups, auditedGroup))}, nil
}

func auditedGroup(_ int, g audit.Group) markup.HTML {
	harm := func(n int) markup.HTML { return markup.E("td", markup.Class("pg-harm", n > 0), words.Count(n)) }
	rows := markup.If(g.Skipped != "", markup.F(`<tr><td class="pg-skipped" colspan="6">Not tried: %s</td></tr>`, g.Skipped))
	for _, trial := range g.Trials {
		fault := cmp.Or(faultNames[trial.Fault], trial.Fault)
		replay := widget.ChangeButton(markup.F(`Replay<span class="visually-hidden"> %s in %s</span>`, strings.ToLower(fault), g.Name), trial.Changes)
		rows += widget.Row(fault, harm(trial.Lost), harm(trial.Repeated), harm(trial.Stuck), markup.E("td", words.Count(trial.DeadLettered)), markup.E("td", replay))
	}
	return widget.Section(g.Name, 6, rows)
}
