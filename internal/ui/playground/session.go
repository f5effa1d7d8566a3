// Package playground draws what the playground shows of a run: its findings,
// the system at any moment, its charts, a message's life, comparisons, sweeps
// and audits. Package editor draws and applies the forms.
//
// The page holds the scenario's text and sends it with every request. It gets
// back markup, and knows nothing of brokers.
package playground

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/figure"
)

// fileName stands for the scenario in problems.
const fileName = "scenario"

// Session keeps the last run, so that scrubbing through it does not run it again.
type Session struct {
	Brokers *catalog.Catalog
	// Progress, if set, hears how far a long call has come; see sim.Options.
	Progress func(done float64) bool

	kept *recording
}

// Subject is what every request is about.
type Subject struct {
	Source string       `json:"source"`
	Links  figure.Links `json:"links"`
}

// Parts maps the data-part name of an element to its content.
type Parts map[string]markup.HTML

func (s *Session) recording(source string) (*recording, error) {
	if s.kept == nil || s.kept.source != source {
		r, err := record(s.Brokers, source, nil, s.stretch(0, 1))
		if err != nil {
			return nil, err
		}
		s.kept = r
	}
	return s.kept, nil
}

// stretch reports one piece of work as a part of the whole call.
func (s *Session) stretch(from, to float64) func(float64) bool {
	return func(done float64) bool { return s.Progress == nil || s.Progress(from+(to-from)*done) }
}
