package predict_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/predict"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
)

var update = flag.Bool("update", false, "rewrite the simulator's side of the evidence, if it still agrees with the brokers")

const root = "../../.."

// eachFile calls check with each file of the evidence, the tests on clusters and clients included.
func eachFile(t *testing.T, check func(path string, report *evidence.Report)) {
	t.Helper()
	files, err := evidence.Files(os.DirFS(root))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range files {
		report, err := evidence.Load(os.DirFS(root), path)
		if err != nil {
			t.Fatal(err)
		}
		check(path, report)
	}
}

// simulateAgain compares each recorded test with today's simulator, and then calls check with its former figures.
func simulateAgain(t *testing.T, report *evidence.Report, check func(name string, test *evidence.Scenario, before []evidence.Figure)) {
	t.Helper()
	for _, b := range report.Brokers {
		for _, test := range b.Scenarios {
			name := b.ID + "/" + test.Name
			s, err := scenario.Parse(name, []byte(test.Source))
			if err != nil {
				t.Fatal(err)
			}
			now, err := predict.Outcome(s)
			if err != nil {
				t.Fatal(err)
			}
			before := test.Figures
			test.CompareWith(now)
			check(name, test, before)
		}
	}
}

func TestSimulatorAgreesWithRecordedBrokers(t *testing.T) {
	eachFile(t, func(_ string, report *evidence.Report) {
		simulateAgain(t, report, func(name string, test *evidence.Scenario, _ []evidence.Figure) {
			if !test.Agrees() && test.Reason == "" {
				t.Errorf("%s: %d attempts failed, and the last differs in %v", name, test.Attempts.Failed(), evidence.Differing(test.Figures))
			}
		})
	})
}

// Only the compared figures count, so a new field of the result does not outdate the report.
func TestReportShowsTodaysSimulator(t *testing.T) {
	eachFile(t, func(path string, report *evidence.Report) {
		outdated := false
		simulateAgain(t, report, func(name string, test *evidence.Scenario, before []evidence.Figure) {
			if slices.Equal(test.Figures, before) {
				return
			}
			switch outdated = true; {
			case !*update:
				t.Errorf("%s is out of date; run `make -C conformance resimulate`", name)
			case test.Agrees():
				test.Reason = ""
			case test.Reason == "":
				t.Errorf("%s no longer agrees with the broker; fix the simulator", name)
			}
		})
		if *update && outdated && !t.Failed() {
			if err := report.Write(filepath.Join(root, path)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestEveryBrokerHasEnoughEvidence(t *testing.T) {
	report, err := evidence.Load(os.DirFS(root), evidence.Path)
	if err != nil || len(report.Brokers) == 0 {
		t.Fatalf("the report is empty: %v", err)
	}
	const leastWritten, leastRandom = 7, 30
	for _, b := range report.Brokers {
		if b.Agreeing() < leastWritten {
			t.Errorf("%s has %d agreeing tests, and needs %d", b.ID, b.Agreeing(), leastWritten)
		}
		d := b.Differential
		if b.Basis == evidence.RealBroker && (d == nil || d.Scenarios < leastRandom) {
			t.Errorf("%s needs %d random scenarios; run `make -C conformance report`", b.ID, leastRandom)
		}
		if d != nil && slices.ContainsFunc(d.Disagreements, func(seed evidence.Disagreement) bool { return seed.Reason == "" }) {
			t.Errorf("a random scenario differs on %s; fix the simulator, or give the reason in departures.yaml", b.ID)
		}
	}
}
