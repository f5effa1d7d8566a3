package playground

import (
	"cmp"
	"strings"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// AuditRequest asks for an audit of the scenario or, if File is set, of the topology that it came from.
type AuditRequest struct {
	Subject
	File *File `json:"file"`
}

var faultNames = map[string]string{"poison": "A poison message", "slow": "A slow handler", "crash": "A crash", "outage": "An outage"}

// Audit puts each group through the usual faults.
func (s *Session) Audit(request AuditRequest) (Parts, error) {
	file := cmp.Or(request.File, &File{Name: fileName, Content: []byte(request.Source)})
	report, err := audit.File(s.Brokers, file.Name, file.Content, audit.Options{VHost: file.VHost, Progress: s.Progress})
	if err != nil {
		return nil, err
	}
	var list, table markup.Builder
	for _, f := range report.Findings {
		text := findingText(request.Links, result.Finding{Group: f.Group, Text: f.Text, Guide: f.Guide}, len(report.Groups))
		if f.Fix != "" {
			text += markup.F(`<span class="pg-fix">%s%s</span>`,
				markup.If(f.Line > 0, markup.F("<b>%s, line %d:</b> ", file.Name, f.Line)), markup.Inline(f.Fix))
		}
		list.Add(finding(f.Severity, text, mendButton(f.Mend)))
	}
	table.Add(`<thead><tr><th scope="col">Fault</th><th scope="col">Lost</th><th scope="col">Repeated</th><th scope="col">Stuck</th>` +
		`<th scope="col">Dead-lettered</th><th scope="col">In the scenario</th></tr></thead>`)
	for _, g := range report.Groups {
		table.F(`<tbody><tr class="pg-band"><th scope="rowgroup" colspan="6">%s</th></tr>`, g.Name)
		if g.Skipped != "" {
			table.F(`<tr><td class="pg-skipped" colspan="6">Not tried: %s</td></tr>`, g.Skipped)
		}
		for _, trial := range g.Trials {
			fault := cmp.Or(faultNames[trial.Fault], trial.Fault)
			table.F(`<tr><th scope="row">%s</th>`, fault)
			for _, n := range []int{trial.Lost, trial.Repeated, trial.Stuck} {
				table.F(`<td%s>%s</td>`, markup.If(n > 0, ` class="pg-harm"`), words.Count(n))
			}
			table.F(`<td>%s</td><td>%s</td></tr>`, words.Count(trial.DeadLettered),
				changeButton(markup.F(`Replay<span class="visually-hidden"> %s in %s</span>`, strings.ToLower(fault), g.Name), trial.Changes))
		}
		table.Add(`</tbody>`)
	}
	found := markup.F(`<ul class="pg-findings">%s</ul>`, list.HTML())
	if len(report.Findings) == 0 {
		found = `<p class="pg-clear">The audit found nothing to change.</p>`
	}
	return Parts{"audit": found + scroller("What each fault did", table.HTML())}, nil
}
