package generator

import (
	"fmt"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/findings"
)

// shown says how the simulator treats a trap or a fact. It is empty for one that does not say.
type shown struct {
	// URL opens the scenario that shows it, which has this Title.
	URL, Title string
	// Omission is a sentence, for one that is not modelled.
	Omission string
}

// Shown resolves the scenario or the not_modelled of a trap or a fact.
func (v *view) Shown(c catalog.Coverage) (shown, error) {
	if c.NotModelled != "" {
		switch when, _, known := findings.Circumstance(c.NotModelled); {
		case !known:
			return shown{}, fmt.Errorf("the broker data has not_modelled: %s, which is no circumstance; write never, or one that the built-in data uses", c.NotModelled)
		case when == "":
			return shown{Omission: "Not simulated."}, nil
		default:
			return shown{Omission: "Not simulated. A run says so if " + when + "."}, nil
		}
	}
	if c.Scenario == "" || !v.Has("playground.html") {
		return shown{}, nil
	}
	file, err := v.site.shared.Scenarios.Find(c.Scenario)
	if err != nil {
		return shown{}, fmt.Errorf("the broker data names an %w", err)
	}
	s, err := scenario.Parse(file.Path, file.Source)
	if err != nil {
		return shown{}, err
	}
	// The expectations would fail at the reader's first change.
	text, err := scenario.Set(file.Source, "expect=null")
	return shown{URL: v.Playground(string(text)), Title: s.Title}, err
}
