package picture

import (
	"cmp"
	"strings"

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
	Evidence map[string]Evidence `json:"evidence,omitempty"`
}

// Findings lists a run's findings with their fixes. If button is not nil, it draws the control that applies a fix.
func (l Links) Findings(run *replay.Run, button func(changes []string) markup.HTML) markup.HTML {
	r := run.Result
	draw := func(_ int, f result.Finding) markup.HTML {
		if f.Fix == nil {
			return FindingItem(f.Severity, l.FindingText(f, len(r.Groups)), "")
		}
		f.Text = cmp.Or(f.Cause, f.Text)
		fix := markup.E("div.sim-fix", markup.A("data-status", "pending"), markup.E("p", "Trying fixes…"))
		if run.Verified {
			fix = describeFix(f, button)
		}
		return FindingItem(f.Severity, l.FindingText(f, len(r.Groups)), fix)
	}
	open := min(len(r.Findings), openFindings)
	rest := r.Findings[open:]
	return FindingList(markup.Each(r.Findings[:open], draw)) + markup.If(len(rest) > 0,
		markup.E("details.sim-more", markup.E("summary", words.Plural(len(rest), "more finding")), FindingList(markup.Each(rest, draw))))
}

// describeFix says what a fix is, whether a rerun bore it out, and what it achieved and cost there.
func describeFix(f result.Finding, button func(changes []string) markup.HTML) markup.HTML {
	label := map[result.FixStatus]string{result.Verified: "Verified fix", result.Unverified: "Unverified fix", result.NoFix: "No fix found"}[f.Fix.Status]
	effect := func(name, text string) markup.HTML {
		return markup.If(text != "", " "+markup.E("span.sim-effect", markup.E("i", name), " ", markup.Inline(text), "."))
	}
	// The label takes the place of these words.
	advice := strings.TrimLeft(strings.TrimPrefix(f.Fix.Advice, "No fix was found"), ":. ")
	text := markup.E("p", markup.E("strong", label, ":"), " ", markup.Inline(advice),
		markup.If(f.Fix.Status == result.Unverified, " It was not tried in a rerun, so check the result after you apply it."),
		effect("Result:", f.Fix.Achieved), effect("Cost:", f.Fix.Price))
	if button != nil {
		text += button(f.Mend)
	}
	return markup.E("div.sim-fix", markup.A("data-status", f.Fix.Status), text)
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
