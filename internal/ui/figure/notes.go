package figure

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
)

// shownFindings is how many findings stand open under a demo.
const shownFindings = 3

func (l Links) findings(r *run) markup.HTML {
	all := r.result.Findings
	shown := min(len(all), shownFindings)
	html := l.findingList(r, all[:shown])
	if rest := all[shown:]; len(rest) > 0 {
		html += markup.F(`<details><summary>%s</summary>%s</details>`, words.Plural(len(rest), "more finding"), l.findingList(r, rest))
	}
	return html
}

// Why links a finding to the guide that explains it, on a site that has the guides.
func (l Links) Why(f result.Finding) markup.HTML {
	return markup.If(l.Guides && f.Guide != "", markup.F(` <a href="%s%s">Why this happens</a>`, l.Root, f.Guide))
}

func (l Links) findingList(r *run, findings []result.Finding) markup.HTML {
	var b markup.Builder
	for _, f := range findings {
		b.F(`<li data-severity="%s"><b>%s</b><span>%s%s`, f.Severity, f.Severity,
			markup.If(f.Group != "" && len(r.groups) > 1, markup.F(`<strong>%s</strong>: `, f.Group)), markup.Inline(f.Text))
		b.Add(l.Why(f))
		b.Add(`</span></li>`)
	}
	return markup.If(len(findings) > 0, `<ul class="sim-findings">`+b.HTML()+`</ul>`)
}

// evidence labels each model that took part in the run.
func (l Links) evidence(r *run) markup.HTML {
	var ids []string
	for _, t := range r.topics {
		ids = append(ids, t.broker.ID)
	}
	for _, g := range r.groups {
		if ids = append(ids, g.broker.ID); g.Runner != "" {
			ids = append(ids, g.Runner)
		}
	}
	var b markup.Builder
	for i, id := range ids {
		label, ok := l.Evidence[id]
		broker := r.brokers.Get(id)
		if !ok || broker == nil || slices.Index(ids, id) < i {
			continue
		}
		text := markup.F("%s", label.Text)
		if label.URL != "" {
			text = markup.F(`<a href="%s%s">%s</a>`, l.Root, label.URL, text)
		}
		b.F(`<span>%s model: %s</span> `, broker.Name, text)
	}
	return b.HTML()
}
