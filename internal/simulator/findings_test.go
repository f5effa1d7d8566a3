package simulator_test

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func playVerified(t *testing.T, text string, o simulator.Options, changes ...string) (*scenario.Scenario, *result.Result) {
	t.Helper()
	s, r := play(t, text, o, changes...)
	if err := simulator.Verify(catalogtest.BuiltIn(t), s, r, o); err != nil {
		t.Fatal(err)
	}
	return s, r
}

func findingCase(t *testing.T, name string) string {
	t.Helper()
	src, err := os.ReadFile("testdata/findings/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

func TestFindingsNameTheCauseAndOfferWhatWorks(t *testing.T) {
	for name, want := range map[string]struct {
		id       string
		says     []string
		never    string
		fix      []string
		achieved string
	}{
		// 20/s against 10/s for ten minutes leaves 6,000 waiting, which is ten minutes of work.
		"peak-backlog": {id: "long-wait", says: []string{"peak", "reached 10 min", "workers is 2"}, fix: []string{"groups.pay.workers=4"}},
		// A batch of 500 takes 500 s, and the poll interval is 300 s.
		"evictions":            {id: "evicted", says: []string{"6 times", "max.poll.interval.ms", "max.poll.records"}, fix: []string{"groups.billing.prefetch=150"}, achieved: "evictions 6 to 0"},
		"prefetch-beside-idle": {id: "prefetch-hoarding", says: []string{"18 min", "idle", "prefetch_count"}, fix: []string{"groups.g.prefetch=1"}},
		"rate-without-count":   {id: "rate-without-count", says: []string{"one message", "no count"}, fix: []string{"producers.1.count=1200"}},
		"dead-letter-cycle":    {id: "dead-letter-cycle", says: []string{"cycle", "no rejection"}, never: "Bind"},
		"pause-for-sessions":   {id: "rebalance-pause", says: []string{"session.timeout.ms"}, never: "slowest", fix: []string{"groups.g.static_membership=true"}},
		"interest-retention":   {id: "missed-before-join", says: []string{"Retention: interest"}, fix: []string{`topics.t.native.Retention="limits"`}},
		"sns-filter-scope":     {id: "unrouted", says: []string{"FilterPolicyScope"}, fix: []string{`groups.g.native.FilterPolicyScope="MessageBody"`}, achieved: "3 to 0"},
		"stall-past-lease": {
			id: "handled-twice", says: []string{"a crashed worker's message now waits 2 min"}, never: "no setting closes",
			fix: []string{"groups.g.ack_timeout=2m"}, achieved: "duplicates 1 to 0",
		},
		"retry-topic":          {id: "healthy-dead-lettered", says: []string{"not applied on the way to a retry topic"}, fix: []string{"groups.pay.max_deliveries=5"}},
		"fix-function-timeout": {id: "function-timeout", fix: []string{"groups.g.function_timeout=2m"}},
		// 100 messages of five minutes take over eight hours.
		"fix-sqs-retention":    {id: "retention-overtook-reader", fix: []string{"topics.t.retention=1d"}, achieved: "98 to 0"},
		"fix-lambda-over-1000": {id: "backlog-never-drains", says: []string{"limit is 1,000", "not enough"}, never: "2,500"},
		"fix-deleted-group":    {id: "missed-before-join", says: []string{"no setting can fix"}},
		"fix-native-on-group":  {id: "overflow", fix: []string{"topics.t.max_length=100"}, achieved: "11 to 0"},
		"orphan-zero":          {id: "orphaned-group", says: []string{"3 messages were removed"}, never: " 0 messages"},
		"unrouted-blank":       {id: "unrouted", says: []string{"channel of b", "restart"}, never: "on  "},
	} {
		t.Run(name, func(t *testing.T) {
			text := findingCase(t, name)
			s, r := playVerified(t, text, simulator.Options{})
			if unmet := simulator.Check(s, r); unmet != nil {
				t.Error(unmet)
			}
			found := findingsOf(r, want.id)
			if found == nil {
				t.Fatalf("no %s among %+v", want.id, r.Findings)
			}
			for _, f := range found {
				if slices.ContainsFunc(want.says, func(s string) bool { return !strings.Contains(f.Text, s) }) || want.never != "" && strings.Contains(f.Text, want.never) {
					t.Errorf("it should say %q and not %q: %s", want.says, want.never, f.Text)
				}
				if !slices.Equal(f.Mend, want.fix) || want.fix != nil && (f.Fix.Status != result.Verified || !strings.Contains(f.Fix.Achieved, want.achieved)) {
					t.Errorf("the fix is %q (%+v), want %q with %q", f.Mend, f.Fix, want.fix, want.achieved)
				}
			}
			checkFixes(t, text, r, simulator.Options{})
		})
	}
}

func TestAnExpectationOnAMetricWithoutSamplesFails(t *testing.T) {
	for _, expect := range []string{`{pay.latency_ms.p99: "< 2s"}`, `{pay.latency_ms.max: 0}`, `{groups.pay.latency_ms.mean: "!= 5"}`, `{pay.lost: pay.latency_ms.p50}`} {
		s, r := play(t, findingCase(t, "no-successes"), simulator.Options{}, "expect="+expect)
		if unmet, err := simulator.Unmet(s, r); err != nil || len(unmet) != 1 || !strings.Contains(unmet[0].What, "none") || r.Groups[0].LatencyMS.P99 != 0 {
			t.Errorf("%s gives %v and %v", expect, unmet, err)
		}
	}
	// A latency of 0 is a sample too.
	meetsExpect(t, "{broker: sqs, producers: [{}], groups: [{name: g}], expect: {g.latency_ms.max: 0}}")
}

func TestTheGallerysFixesNeitherFlipBackNorLose(t *testing.T) {
	for _, name := range []string{"nsq-orphan-channel", "pulsar-backlog-quota"} {
		src, _ := brokerlab.Files.ReadFile("content/scenarios/growing-backlog/" + name + "-broken.yaml")
		_, r := playVerified(t, string(src), simulator.Options{})
		if r.Findings[0].Mend == nil {
			t.Fatalf("%s has no fix: %s", name, r.Findings[0].Text)
		}
		_, after := playVerified(t, string(src), simulator.Options{}, r.Findings[0].Mend...)
		if after.Groups[0].Lost+after.Groups[1].Lost+after.Refused > 0 || slices.ContainsFunc(after.Findings, func(f result.Finding) bool { return f.Mend != nil }) {
			t.Errorf("%s after %q: %+v", name, r.Findings[0].Mend, after)
		}
	}
}

const slowHandler = "{broker: sqs, producers: [{count: 3}], groups: [{name: g, workers: 9, prefetch: 1, ack_timeout: 5s, handler: {time: 7s}}]}"

func TestAFixThatDoesNotWorkIsWithdrawn(t *testing.T) {
	// No number of tries outlasts an outage that never ends.
	_, r := playVerified(t, slowHandler, simulator.Options{}, "groups.g.ack_timeout=30s", "groups.g.dead_letter=true", "groups.g.max_deliveries=2", "events=[{outage: g}]")
	if f := r.Findings[0]; f.ID != "healthy-dead-lettered" || f.Mend != nil || f.Fix.Status != result.NoFix || !strings.Contains(f.Text, "No fix was found") {
		t.Errorf("%+v", f)
	}
}

func TestALargeRunLeavesItsFixUnverified(t *testing.T) {
	s, r := play(t, slowHandler, simulator.Options{})
	r.Groups[0].Copies = 10_000_000 // stands in for a run that would take a test too long
	err := simulator.Verify(catalogtest.BuiltIn(t), s, r, simulator.Options{Progress: func(float64) bool {
		t.Error("it was rerun")
		return true
	}})
	if f := r.Findings[0]; err != nil || f.Mend == nil || f.Fix.Status != result.Unverified || !strings.Contains(f.Text, "unverified") {
		t.Errorf("%v, %+v", err, f)
	}
}

func TestCancellingVerificationLeavesTheResultWhole(t *testing.T) {
	s, r := play(t, slowHandler, simulator.Options{})
	_, untouched := play(t, slowHandler, simulator.Options{})
	err := simulator.Verify(catalogtest.BuiltIn(t), s, r, simulator.Options{Progress: func(float64) bool { return false }})
	if !errors.Is(err, simulator.ErrCancelled) || !reflect.DeepEqual(r, untouched) {
		t.Errorf("%v, %+v", err, r)
	}
}

func TestAHealthyRunHasNoFindings(t *testing.T) {
	// The workers are busy 60% of the time, so waits stay within a few handler times.
	const text = "{broker: sqs, producers: [{count: 2000, rate: 6/s, arrivals: poisson}], groups: [{name: g, workers: 2, prefetch: 1, handler: {time: {exponential: 200ms}}}]}"
	for _, broker := range []string{"sqs", "rabbitmq", "jetstream", "nsq"} {
		if _, r := play(t, text, simulator.Options{}, "broker="+broker); len(r.Findings) > 0 {
			t.Errorf("%s: %s", broker, r.Findings[0].Text)
		}
	}
}
