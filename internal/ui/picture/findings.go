package picture

import (
	"slices"

	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/text/words"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// openFindings is how many findings are shown before the rest are folded away.
const openFindings = 3

// Links says where the rest of the site is, and which of its pages exist.
type Links struct {
	// Root leads from the page to the site's root, as "" or "../" does.
	Root string `json:"root,omitempty"`
	// Guides says that the site has the built-in guides, to which findings link.
	Guides bool `json:"guides,omitempty"`
	// Evidence says, for each broker id, how far its model has been checked.
	Evidence map[string]Label `json:"evidence,omitempty"`
}

// Label is a text, with an optional URL that starts at the site's root.
type Label struct {
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// Findings lists a run's findings. If action is not nil, it draws a control beside each.
func (l Links) Findings(r *result.Result, action func(result.Finding) markup.HTML) markup.HTML {
	draw := func(_ int, f result.Finding) markup.HTML {
		if action == nil {
			return FindingItem(f.Severity, l.FindingText(f, len(r.Groups)), "")
		}
		return FindingItem(f.Severity, l.FindingText(f, len(r.Groups)), action(f))
	}
	open := min(len(r.Findings), openFindings)
	rest := r.Findings[open:]
	return FindingList(markup.Each(r.Findings[:open], draw)) + markup.If(len(rest) > 0,
		markup.E("details.sim-more", markup.E("summary", words.Plural(len(rest), "more finding")), FindingList(markup.Each(rest, draw))))
}

// FindingList wraps items from FindingItem. It is empty if there are none.
func FindingList(items markup.HTML) markup.HTML {
	return markup.If(items != "", markup.E("ul.sim-findings", items))
}

// FindingItem draws one finding with its severity, and a control if there is one.
func FindingItem(severity string, text, action markup.HTML) markup.HTML {
	return markup.E("li", markup.A("data-severity", severity), markup.E("b", severity), markup.E("p", text), action)
}

// FindingText names the finding's group if there are several, and links to the guide that explains it.
func (l Links) FindingText(f result.Finding, groups int) markup.HTML {
	return markup.If(groups > 1 && f.Group != "", markup.F("<strong>%s:</strong> ", f.Group)) + markup.Inline(f.Text) +
		markup.If(l.Guides && f.Guide != "", markup.F(` <a href="%s%s">Why this happens</a>`, l.Root, f.Guide))
}

// EvidenceLabels says how far each broker model that took part in the run has been checked.
func (l Links) EvidenceLabels(r *replay.Run) markup.HTML {
	var ids []string
	for _, t := range r.Layout.Topics {
		ids = append(ids, t.Broker)
	}
	for i, g := range r.Layout.Groups {
		ids = append(ids, g.Broker, r.Scenario.Groups[i].Runner)
	}
	return markup.Each(ids, func(i int, id string) markup.HTML {
		label, ok := l.Evidence[id]
		broker := r.Brokers.Get(id)
		if !ok || broker == nil || slices.Index(ids, id) < i {
			return ""
		}
		text := markup.F("%s", label.Text)
		if label.URL != "" {
			text = markup.E("a", markup.A("href", l.Root+label.URL), text)
		}
		return markup.E("span", broker.Name, " model: ", text) + " "
	})
}
