package audit_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
)

// queues returns definitions with that many queues, none with a place for dead letters.
func queues(n int) string {
	var items []string
	for i := range n {
		items = append(items, fmt.Sprintf("\n"+`{"name": "q%d"}`, i))
	}
	return `{"queues": [` + strings.Join(items, ",") + `]}`
}

func examineWith(t *testing.T, src string, o audit.Options) *audit.Report {
	t.Helper()
	report, err := audit.File(catalogtest.BuiltIn(t), "f", []byte(src), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestOnePolicyFixesManyQueues(t *testing.T) {
	report := examineWith(t, queues(15), audit.Options{Accept: []string{"no-dead-letter-queue:q0"}})
	f := find(report, "no-dead-letter-queue")
	if want := "Audited 15 of 15 groups in 1 file. 1 serious, 1 warning, 0 notes; 1 accepted."; report.Summary() != want {
		t.Errorf("got %q, want %q", report.Summary(), want)
	}
	if f.Subject() != "q1 and 13 more" || !strings.HasPrefix(f.Fix, "Add one policy") || f.Also[12].Line != 16 {
		t.Errorf("got %+v", f)
	}
}

func TestABaselineHidesOnlyWhatItHas(t *testing.T) {
	encoded, err := json.Marshal(examine(t, queues(6)))
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := audit.ReadBaseline("b", encoded)
	if err != nil {
		t.Fatal(err)
	}
	// Every line has moved, and one queue is new.
	report := examineWith(t, "\n\n"+queues(7), audit.Options{Baseline: baseline})
	if f := find(report, "no-dead-letter-queue"); f == nil || f.Subject() != "q6" || report.InBaseline != 12 {
		t.Errorf("got %+v", report)
	}
	for i := range baseline.Findings {
		baseline.Findings[i].Severity = "warning"
	}
	if !examineWith(t, queues(6), audit.Options{Baseline: baseline}).Serious() {
		t.Error("a finding that has become serious stays hidden")
	}
	if _, err := audit.ReadBaseline("b", []byte(`{"published": 1, "groups": [], "findings": []}`)); err == nil {
		t.Error("the result of a run was taken for a baseline")
	}
}

func TestIgnoreComments(t *testing.T) {
	const queue = "  Q: {Type: 'AWS::SQS::Queue'}"
	for _, c := range []struct {
		lines          string
		ignored, notes int
	}{
		{queue + " # brokerlab:ignore", 2, 0},
		{queue + " # brokerlab:ignore no-dead-letter-queue as it holds metrics", 1, 0},
		{"  # Brokerlab: ignore no-dead-letter-queue, timeout-below-handler-time\n  # It holds metrics.\n" + queue, 2, 0},
		{"  # brokerlab:ignore\n  T: {Type: 'AWS::SNS::Topic'}\n" + queue, 0, 0},
		{queue + " # brokerlab:ignore no-dead-leter-queue", 0, 1},
	} {
		if report := examine(t, "Resources:\n"+c.lines); report.Ignored != c.ignored || len(report.Notes) != c.notes || len(report.Findings) != 2-c.ignored {
			t.Errorf("with\n%s\ngot %+v", c.lines, report)
		}
	}
}

func TestTrafficOfAnyShapeIsCutDown(t *testing.T) {
	for _, producer := range []string{"{rate: 2/s, for: 10h}", "{rate: {0s: 0/s, 1h: 2/s, 9h: 0/s}, ramp: true}"} {
		report := examine(t, "broker: sqs\nproducers: ["+producer+"]\ngroups: [{name: g, ack: auto, autoscale: {max: 4}}]")
		// All of the 20 messages that a trial sends fail in the outage.
		if trials := report.Groups[0].Trials; len(trials) != 5 || trials[3].Lost != 20 {
			t.Errorf("with %s got %+v", producer, trials)
		}
	}
}

func TestOperationsOfAScenario(t *testing.T) {
	const src = `broker: kafka
cluster: {nodes: 3}
topics: [{name: t, replicas: 3, min_in_sync: 2}]
producers: [{count: 10, rate: 1/s, confirm: leader}]
groups: [{name: g, grace: 5s, handler: {time: 8s}}]`
	report := examine(t, src)
	lost, grace := find(report, "confirmed-lost"), find(report, "grace-too-short")
	if lost == nil || lost.Fault != "node" || grace == nil || grace.Severity != "warning" || grace.Line != 5 {
		t.Errorf("got %+v", report.Findings)
	}
	if f := find(examine(t, strings.Replace(src, "leader", "all", 1)), "confirmed-lost"); f != nil {
		t.Errorf("with confirm: all, got %+v", f)
	}
}
