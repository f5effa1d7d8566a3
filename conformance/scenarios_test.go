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
	runAll(t, all, requireAgreement)
	record(t, all, func(_ string, c *evidence.Scenario) bool { return c.Agrees() }, func(b *evidence.Broker) {
		b.Scenarios, b.Departures = all[b.ID], known[b.ID].Departures
	})
}

func TestReportHoldsTheSuite(t *testing.T) {
	report := must(evidence.Load(os.DirFS(".."), evidence.Path))(t)
	known := must(suite.Departures(os.DirFS(".")))(t)
	same := func(a, b *evidence.Scenario) bool {
		return a.Name == b.Name && a.Source == b.Source && slices.Equal(a.Covers, b.Covers) && reflect.DeepEqual(a.Terms, b.Terms)
	}
	for id, scenarios := range must(suite.Scenarios(os.DirFS(".")))(t) {
		b := report.Get(id)
		if b == nil || !slices.EqualFunc(b.Scenarios, scenarios, same) || !slices.Equal(b.Departures, known[id].Departures) {
			t.Errorf("the report of %s is not of today's scenarios; run `make -C conformance report BROKERS=%[1]s`", id)
		}
	}
}
