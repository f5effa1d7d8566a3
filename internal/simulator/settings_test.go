package simulator_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

const plain = `broker: sqs
producers: [{count: 1}]
groups:
  - name: g
    handler: {time: 7s}
`

func TestAFindingUsesTheBrokersOwnNames(t *testing.T) {
	for broker, name := range map[string]string{
		"sqs": "VisibilityTimeout", "jetstream": "AckWait", "kafka": "max.poll.interval.ms", "nsq": "msg-timeout", "rabbitmq": "consumer_timeout",
	} {
		_, r := play(t, plain, simulator.Options{}, "broker="+broker, "until=1m", "groups.g.ack_timeout=5s", "groups.g.workers=2")
		want := "the handler takes 7 s and " + name + " is 5 s"
		if found := findingsOf(r, "timeout-below-handler-time"); len(found) != 1 || !strings.Contains(found[0].Text, want) {
			t.Errorf("%s: want %q in %+v", broker, want, r.Findings)
		}
	}
}

func TestFindingsComeFromTheRunAndNotFromSettingsAlone(t *testing.T) {
	for _, broker := range simulator.BrokerIDs(catalogtest.BuiltIn(t)) {
		if _, r := play(t, plain, simulator.Options{}, "broker="+broker); len(r.Findings) > 0 {
			t.Errorf("%s: a clean run has %+v", broker, r.Findings)
		}
	}
	if _, r := play(t, plain, simulator.Options{}, "groups.g.ack_timeout=5s", "producers.1.count=0"); len(r.Findings) > 0 {
		t.Errorf("nothing ran, yet %+v", r.Findings)
	}
}

func TestNoSettingIsDroppedInSilence(t *testing.T) {
	for _, c := range []struct{ broker, change, id, says string }{
		{"sqs", "groups.g.priorities=3", "unsupported-setting", "priorities"},
		{"sqs", "topics.1.partitions=3", "unsupported-setting", "partitions"},
		{"sqs", "producers.1.ttl=1h", "unsupported-setting", "ttl"},
		{"sqs", "producers.1.dedup_id=x", "unsupported-setting", "dedup_id"},
		{"sqs", "groups.g.batch=5", "unsupported-setting", "batch"},
		{"sqs", "groups.g.native.AckWait=5", "unsupported-setting", "AckWait"},
		{"sqs", "groups.g.native.KmsMasterKeyId=k", "unsupported-setting", "KmsMasterKeyId"},
		{"sqs", "events=[{at: 1s, rewind: g}]", "unsupported-setting", "rewind"},
		{"sqs", "groups.g.prefetch=50", "setting-out-of-range", "MaxNumberOfMessages"},
		{"sqs", "groups.g.max_deliveries=3", "done-by-application", "max_deliveries"},
		{"sqs-fifo", "producers.1.delay=5s", "setting-refused", "delay"},
		{"kafka", "groups.g.filter=a.b", "unsupported-setting", "filter"},
		{"kafka", "groups.g.runner=lambda", "unsupported-setting", "runner"},
		{"kafka", "groups.g.dead_letter=true", "done-by-application", "dead_letter"},
		{"nats", "groups.g.ack_timeout=5s", "unsupported-setting", "ack_timeout"},
		{"nats", "groups.g.retry={delay: 1s}", "unsupported-setting", "retry.delay"},
		{"rabbitmq", "groups.g.retry={delay: 1s}", "unsupported-setting", "retry.delay"},
		{"rabbitmq", "producers.1.priority=5", "unsupported-setting", "x-max-priority"},
		{"jetstream", "groups.g.subscription=shared", "unsupported-setting", "subscription"},
		{"google-pubsub", "groups.g.max_deliveries=3", "setting-out-of-range", "maxDeliveryAttempts"},
	} {
		_, r := play(t, plain, simulator.Options{}, "broker="+c.broker, c.change)
		if !slices.ContainsFunc(findingsOf(r, c.id), func(f result.Finding) bool { return strings.Contains(f.Text, c.says) }) {
			t.Errorf("%s, %s: want %s about %s in %+v", c.broker, c.change, c.id, c.says, r.Findings)
		}
	}
}

func TestAnEphemeralGroupThatMissedMessagesIsMendedByKeepingIt(t *testing.T) {
	const text = `
producers: [{count: 10, rate: 1/s}]
groups: [{name: g, ephemeral: true}, {name: other}]
events: [{at: 2500ms, crash: g/1, for: 3s}]
`
	for _, broker := range []string{"broker=rabbitmq", "broker=nsq"} {
		_, r := play(t, text, simulator.Options{}, broker)
		found := findingsOf(r, "missed-before-join")
		// Those published at 3, 4 and 5 s find no group.
		if len(found) != 1 || r.Groups[0].Acked != 7 {
			t.Fatalf("%s: %d acked, with %+v", broker, r.Groups[0].Acked, r.Findings)
		}
		if _, r = play(t, text, simulator.Options{}, append(found[0].Mend, broker)...); r.Groups[0].Acked != 10 {
			t.Errorf("%s: %d of 10 acked after %q", broker, r.Groups[0].Acked, found[0].Mend)
		}
	}
}

func TestAMendEditsANativeSettingInItsOwnUnit(t *testing.T) {
	text := plain + "    workers: 2\n    native: {visibility_timeout: 5}\n"
	_, r := play(t, text, simulator.Options{})
	if want := []string{"groups.g.native.visibility_timeout=15"}; !slices.Equal(r.Findings[0].Mend, want) {
		t.Errorf("the fix is %q, want %q", r.Findings[0].Mend, want)
	}
}

func TestWhatCannotBeSimulatedIsRefusedAtItsLine(t *testing.T) {
	for _, c := range []struct{ broker, line, want string }{
		{"sqz", "workers: 1", `:1:1: unknown broker "sqz"; did you mean "sqs"?`},
		{"lambda", "workers: 1", ":1:1: lambda is a kind of worker"},
		{"sqs", "native: {VisibiltyTimeout: 5}", `:6:14: SQS has no setting "VisibiltyTimeout"; did you mean "VisibilityTimeout"?`},
		{"sqs", "native: {VisibilityTimeout: soon}", `:6:14: VisibilityTimeout: "soon"`},
		{"sqs", "native: {MaxNumberOfMessages: 0}", ":6:14: MaxNumberOfMessages is 0"},
		{"pulsar", "native: {subscriptionType: Sharde}", `did you mean "Shared"?`},
		{"eventbridge", "native: {filter: {source: shop}}", ":6:14: "},
	} {
		s, err := scenario.Parse("x.yaml", []byte(strings.Replace(plain, "sqs", c.broker, 1)+"    "+c.line+"\n"))
		if err == nil {
			_, err = simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %s: got %v, want %s", c.line, c.broker, err, c.want)
		}
	}
}

func TestProgressCanCancel(t *testing.T) {
	s, _ := scenario.Parse("x.yaml", []byte(plain))
	if r, err := simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{Progress: func(float64) bool { return false }}); err == nil {
		t.Errorf("the run went on to %+v", r)
	}
}
