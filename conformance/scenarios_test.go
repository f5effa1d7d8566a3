package conformance_test

import (
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/brokerlab-dev/brokerlab/conformance/internal/suite"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
)

func TestScenarios(t *testing.T) {
	all := must(suite.Scenarios(os.DirFS(".")))(t)
	known := must(suite.Departures(os.DirFS(".")))(t)
	maps.DeleteFunc(all, func(id string, _ []*evidence.Scenario) bool { return !chosen(id) })
	runAll(t, all)
	if !*write {
		return
	}
	for id, scenarios := range all {
		record(t, id, func(b *evidence.Broker) {
			b.Scenarios, b.Departures = updated(b.Scenarios, scenarios), known[id].Departures
		})
	}
}

// updated returns the tests to record, whether they agree or not. One that did
// not run, because -run left it out, keeps its old record if that is of the same file.
func updated(old, tests []*evidence.Scenario) (recorded []*evidence.Scenario) {
	for _, c := range tests {
		if c.Real != nil {
			recorded = append(recorded, c)
		} else if i := slices.IndexFunc(old, func(o *evidence.Scenario) bool { return sameTest(o, c) }); i >= 0 {
			old[i].Reason = c.Reason
			recorded = append(recorded, old[i])
		}
	}
	return recorded
}

func sameTest(a, b *evidence.Scenario) bool {
	return a.Name == b.Name && a.Source == b.Source && slices.Equal(a.Covers, b.Covers) && reflect.DeepEqual(a.Terms, b.Terms)
}

func TestReportHoldsTheSuite(t *testing.T) {
	report := must(evidence.Load(os.DirFS(".."), evidence.Path))(t)
	known := must(suite.Departures(os.DirFS(".")))(t)
	for id, scenarios := range must(suite.Scenarios(os.DirFS(".")))(t) {
		b := report.Get(id)
		if b == nil || !slices.EqualFunc(b.Scenarios, scenarios, sameTest) || !slices.Equal(b.Departures, known[id].Departures) {
			t.Errorf("the report of %s is not of today's scenarios; run `make -C conformance report-brokers BROKERS=%[1]s`", id)
		}
	}
}
