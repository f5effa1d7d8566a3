package playground

import (
	"maps"
	"math"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/ui/playground/editor"
)

// Opening is the playground as it first appears. The build draws it, so that the page is not blank while the module loads.
type Opening struct {
	*editor.Edited
	Parts   Parts
	Clock   string
	Message int
}

// DrawOpening makes the same calls as the page does, and shows the end of the run.
func DrawOpening(brokers *catalog.Catalog, subject Subject) (*Opening, error) {
	edited, err := editor.Edit(brokers, editor.Request{Source: subject.Source})
	if err != nil {
		return nil, err
	}
	s := &Session{Brokers: brokers}
	subject.Source = edited.Source
	report, err := s.Report(ReportRequest{Subject: subject})
	if err != nil {
		return nil, err
	}
	verified, err := s.Verify(subject)
	if err != nil {
		return nil, err
	}
	life, err := s.Life(LifeRequest{Source: subject.Source, Message: report.Message})
	if err != nil {
		return nil, err
	}
	frame, err := s.Frame(FrameRequest{Source: subject.Source, AtMS: math.MaxFloat64})
	if err != nil {
		return nil, err
	}
	parts := Parts{"description": edited.Description, "form": edited.Form}
	for _, more := range []Parts{report.Parts, verified, frame.Parts, life} {
		maps.Copy(parts, more)
	}
	return &Opening{edited, parts, frame.Clock, report.Message}, nil
}
