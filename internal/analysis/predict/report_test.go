package predict_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/predict"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

var update = flag.Bool("update", false, "rewrite the simulator's side of the report, if it still agrees with the brokers")

const root = "../../.."

func load(t *testing.T) *evidence.Report {
	t.Helper()
	report, err := evidence.Load(os.DirFS(root), evidence.Path)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// simulateAgain calls check with each recorded scenario and today's simulation of it.
func simulateAgain(t *testing.T, report *evidence.Report, check func(name string, recorded *evidence.Scenario, now *evidence.Outcome)) {
	t.Helper()
	for _, b := range report.Brokers {
		for _, recorded := range b.Scenarios {
			name := b.ID + "/" + recorded.Name
			s, err := scenario.Parse(name, []byte(recorded.Source))
			if err != nil {
				t.Fatal(err)
			}
			now, err := predict.Outcome(s)
			if err != nil {
				t.Fatal(err)
			}
			check(name, recorded, now)
		}
	}
}

func TestSimulatorAgreesWithRecordedBrokers(t *testing.T) {
	simulateAgain(t, load(t), func(name string, recorded *evidence.Scenario, now *evidence.Outcome) {
		for _, f := range evidence.Differing(evidence.Compare(recorded.Real, now, recorded.Terms)) {
			t.Errorf("%s: %s", name, f)
		}
	})
}

func TestReportShowsTodaysSimulator(t *testing.T) {
	report := load(t)
	simulateAgain(t, report, func(name string, recorded *evidence.Scenario, now *evidence.Outcome) {
		// Only the compared figures count, so a new field of the result does not outdate the report.
		before := recorded.Figures
		recorded.Simulated, recorded.Figures = now, evidence.Compare(recorded.Real, now, recorded.Terms)
		switch {
		case *update && !recorded.Agrees():
			t.Errorf("%s no longer agrees with the broker; fix the simulator", name)
		case !*update && !slices.Equal(recorded.Figures, before):
			t.Errorf("%s is out of date; run `make -C conformance resimulate`", name)
		}
	})
	if *update && !t.Failed() {
		if err := report.Write(filepath.Join(root, evidence.Path)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryBrokerHasEnoughEvidence(t *testing.T) {
	brokers := catalogtest.BuiltIn(t)
	report := load(t)
	if len(report.Brokers) == 0 {
		t.Fatal("the report is empty")
	}
	for _, id := range simulator.BrokerIDs(brokers) {
		b := report.Get(id)
		if b == nil {
			continue // its pages say that it rests on documentation
		}
		least := 8
		if id == "nats" || id == "redis-pubsub" {
			least = 4
		}
		if b.Agreeing() < least {
			t.Errorf("%s has %d agreeing scenarios, and needs %d", id, b.Agreeing(), least)
		}
		if d := b.Differential; b.Basis == evidence.RealBroker && (d == nil || d.Scenarios < 100) {
			t.Errorf("%s needs 100 random scenarios; run `make -C conformance report`", id)
		}
	}
}
