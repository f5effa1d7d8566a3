package simulator_test

import (
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func play(t testing.TB, text string, o simulator.Options, changes ...string) (*scenario.Scenario, *result.Result) {
	t.Helper()
	s, err := scenario.Parse("scenario.yaml", []byte(text), changes...)
	if err != nil {
		t.Fatalf("%v\nwith %q in\n%s", err, changes, text)
	}
	r, err := simulator.Run(catalogtest.BuiltIn(t), s, o)
	if err != nil {
		t.Fatalf("%v\nwith %q in\n%s", err, changes, text)
	}
	return s, r
}

func findingsOf(r *result.Result, id string) (found []result.Finding) {
	for _, f := range r.Findings {
		if f.ID == id {
			found = append(found, f)
		}
	}
	return found
}
