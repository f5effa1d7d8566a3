package picture

import (
	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// Evidence is what has been checked on one broker.
type Evidence struct {
	Checks coverage.Checks `json:"checks"`
	// URL leads from the site's root to the details, if the site has them.
	URL string `json:"url,omitempty"`
}

// EvidenceLabels says, for each broker of the run, whether all that the run does there has been checked.
func (l Links) EvidenceLabels(r *replay.Run) markup.HTML {
	run := coverage.Run{Scenario: r.Scenario, Layout: r.Layout, Result: r.Result}
	labels := coverage.Labels(run, func(id string) coverage.Checks { return l.Evidence[id].Checks })
	return markup.Each(labels, func(_ int, label coverage.Label) markup.HTML {
		evidence, ok := l.Evidence[label.Broker]
		broker := r.Brokers.Get(label.Broker)
		if !ok || broker == nil {
			return ""
		}
		text := markup.F("%s", label.Text())
		if evidence.URL != "" {
			text = markup.E("a", markup.A("href", l.Root+evidence.URL), text)
		}
		exceptions := label.Exceptions()
		return markup.E("span", broker.Name, " model: ", text, markup.If(exceptions != "", markup.F(" (%s)", exceptions))) + " "
	})
}
