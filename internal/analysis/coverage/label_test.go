package coverage_test

import (
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/coverage"
	"github.com/brokerlab-dev/brokerlab/internal/analysis/predict"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/evidence"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func simulate(t *testing.T, source string) coverage.Run {
	t.Helper()
	s, err := scenario.Parse("test", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	layout, err := simulator.Describe(catalogtest.BuiltIn(t), s)
	if err != nil {
		t.Fatal(err)
	}
	r, err := simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return coverage.Run{Scenario: s, Layout: layout, Result: r}
}

// agreeing makes a recorded test in which the broker did what the simulator says.
func agreeing(t *testing.T, source string, byHarness ...string) *evidence.Scenario {
	t.Helper()
	outcome, err := predict.Outcome(simulate(t, source).Scenario)
	if err != nil {
		t.Fatal(err)
	}
	outcome.Harness = byHarness
	return &evidence.Scenario{Source: source, Real: outcome, Simulated: outcome}
}

func labelOf(t *testing.T, report *evidence.Report, run coverage.Run) string {
	t.Helper()
	var texts []string
	for _, l := range coverage.Labels(run, func(id string) coverage.Checks { return coverage.FromReport(catalogtest.BuiltIn(t), report, id) }) {
		texts = append(texts, strings.TrimSuffix(l.Broker+": "+l.Text()+" ("+l.Exceptions()+")", " ()"))
	}
	return strings.Join(texts, " | ")
}

func TestARunIsCheckedOnlyIfEachOfItsBehavioursIs(t *testing.T) {
	const plain = "producers: [{count: 2}]\ngroups: [{name: g}]\n"
	const poison = "producers: [{count: 2}]\ngroups: [{name: g, max_deliveries: 2, handler: {poison: [1]}}]\n"
	rewind := agreeing(t, "broker: kafka\n"+plain+"events: [{at: 1s, rewind: g}]")
	rewind.Covers, rewind.Figures = []string{"rewind"}, []evidence.Figure{{Differs: true}}
	report := &evidence.Report{Brokers: []*evidence.Broker{
		{ID: "kafka", Basis: evidence.RealBroker, Scenarios: []*evidence.Scenario{
			agreeing(t, "broker: kafka\ntopics: [{retention: 1h}]\n"+plain),
			agreeing(t, "broker: kafka\n"+poison, "retries", "delivery-limit"),
			agreeing(t, "broker: kafka\n"+plain+"events: [{at: 1s, rewind: g}]"),
			rewind,
		}},
		{ID: "rabbitmq", Basis: evidence.RealBroker, Scenarios: []*evidence.Scenario{
			agreeing(t, "broker: rabbitmq\n"+plain+"events: [{at: 1s, restart: broker}]"),
		}},
		{ID: "sqs", Basis: evidence.Emulator, Scenarios: []*evidence.Scenario{agreeing(t, "broker: sqs\n"+plain)}},
	}}
	for source, want := range map[string]string{
		"broker: kafka\n" + plain:  "kafka: checked against the broker",
		"broker: sqs\n" + plain:    "sqs: checked against an emulator",
		"broker: pulsar\n" + plain: "pulsar: from documentation only",
		// A behaviour that is checked on one broker is not checked on another.
		"broker: rabbitmq\n" + plain + "events: [{at: 1s, restart: broker}]": "rabbitmq: checked against the broker",
		"broker: kafka\n" + plain + "events: [{at: 1s, restart: broker}]":    "kafka: partly checked (not checked: broker restarts)",
		// The test that set a retention expired nothing. Here the default retention acts, though no key names it.
		"broker: kafka\nuntil: 9d\nproducers: [{count: 2}]\ngroups: [{name: g, workers: 0}]":      "kafka: partly checked (not checked: retention by age)",
		"broker: sqs\nproducers: [{count: 2}]\ngroups: [{name: g, native: {DelaySeconds: 5}}]":    "sqs: partly checked, on an emulator (not checked: delayed messages)",
		"broker: rabbitmq\nproducers: [{count: 2}]\ngroups: [{name: g, native: {frobnicate: 5}}]": "rabbitmq: partly checked (not checked: settings that are not simulated)",
		"broker: kafka\n" + poison:                                  "kafka: partly checked (up to your own code: retries, the delivery limit)",
		"broker: kafka\n" + plain + "events: [{at: 1s, rewind: g}]": "kafka: partly checked (known to differ: rewinds)",
		"broker: sqs\nproducers: [{count: 2}]\ngroups: [{name: g, runner: lambda}]": "sqs: partly checked, on an emulator (not checked: Lambda functions)" +
			" | lambda: from documentation only",
		"broker: kafka\ntopics: [{name: a}, {name: b, broker: rabbitmq}]\nproducers: [{topic: a}]\n" +
			"groups: [{name: g, topic: a, handler: {publish: b}}, {name: h, topic: b}]": "kafka: partly checked (not checked: a mix of brokers, pipelines)" +
			" | rabbitmq: partly checked (not checked: a mix of brokers)",
	} {
		if got := labelOf(t, report, simulate(t, source)); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}

func TestWhatIsUnknownIsNotChecked(t *testing.T) {
	run := simulate(t, "broker: kafka\nproducers: [{count: 2}]\ngroups: [{name: g}]")
	run.Scenario.Events = append(run.Scenario.Events, scenario.Event{Kind: "flood_disk"})
	run.Layout.Groups[0].Settings["new_setting"] = simulator.Setting{Given: true}
	run.Result.Groups[0].LostBy = map[string]int{"gremlins": 1}
	const want = "kafka: partly checked (not checked: loss by gremlins, new setting, the event flood disk)"
	if got := labelOf(t, recorded(t), run); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
