// Package playground answers the playground's requests: a run's findings, the
// system at any moment, its charts, a message's history, comparisons, sweeps
// and audits. Package editor draws and applies the forms.
//
// The page holds the scenario's text and sends it with every request. It gets
// back markup, and knows nothing of brokers.
package playground

import (
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
	"github.com/brokerlab-dev/brokerlab/internal/ui/replay"
)

// fileName stands for the scenario in problems.
const fileName = "scenario"

// Session keeps the last run, so that scrubbing through it does not run it again.
type Session struct {
	Brokers *catalog.Catalog
	// Progress, if set, hears how far a long call has come; see simulator.Options.
	Progress func(done float64) bool

	kept *recording
}

// recording is a run together with the text that it came from.
type recording struct {
	*replay.Run
	source string
	// followed is the message whose life was last asked for, or nil.
	followed *replay.Journey
}

// Subject is the scenario that a request is about.
type Subject struct {
	Source string        `json:"source"`
	Links  picture.Links `json:"links"`
	// Imported says that it was made from a team's files, with a workload that meets no fault.
	Imported bool `json:"imported,omitempty"`
}

// Parts maps the data-part name of an element to its content.
type Parts map[string]markup.HTML

func (s *Session) recording(source string) (*recording, error) {
	if s.kept == nil || s.kept.source != source {
		r, err := s.record(source, nil, s.Progress)
		if err != nil {
			return nil, err
		}
		s.kept = r
	}
	return s.kept, nil
}

func (s *Session) record(source string, changes []string, progress func(done float64) bool) (*recording, error) {
	parsed, err := scenario.Parse(fileName, []byte(source), changes...)
	if err != nil {
		return nil, err
	}
	r := &recording{source: source}
	r.Run, err = replay.Record(s.Brokers, parsed, replay.Options{Progress: progress})
	return r, err
}

// share reports the progress of one of several equal parts of a call.
func (s *Session) share(part, parts int) func(done float64) bool {
	return func(done float64) bool { return s.Progress == nil || s.Progress((float64(part)+done)/float64(parts)) }
}
