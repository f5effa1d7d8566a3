package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/analysis/audit"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func examine(t *testing.T, src string) *audit.Report {
	t.Helper()
	report, err := audit.File(catalogtest.BuiltIn(t), "f", []byte(src), audit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func find(report *audit.Report, id string) *audit.Finding {
	if i := slices.IndexFunc(report.Findings, func(f audit.Finding) bool { return f.ID == id }); i >= 0 {
		return &report.Findings[i]
	}
	return nil
}

const template = `Globals:
  Function:
    Timeout: 30
Resources:
  OrdersDLQ: {Type: AWS::SQS::Queue, Properties: {MessageRetentionPeriod: 1209600}}
  Orders:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180
      MessageRetentionPeriod: 86400
      RedrivePolicy: {deadLetterTargetArn: !GetAtt OrdersDLQ.Arn, maxReceiveCount: 5}
  Charge:
    Type: AWS::Serverless::Function
    Properties:
      ReservedConcurrentExecutions: 5
      Events:
        Paid:
          Type: SQS
          Properties:
            Queue: !GetAtt Orders.Arn
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 5}
`

const subscription = `Resources:
  Failed: {Type: AWS::SQS::Queue}
  Mail:
    Type: AWS::Serverless::Function
    Properties:
      DeadLetterQueue: {Type: SQS, TargetArn: !GetAtt Failed.Arn}
      Events: {Placed: {Type: SNS, Properties: {Topic: orders, RedrivePolicy: {deadLetterTargetArn: !GetAtt Failed.Arn}}}}
`

const definitions = `{"exchanges": [{"name": "orders", "type": "topic"}, {"name": "failed", "type": "direct"}],
 "queues": [
  {"name": "billing", "durable": true, "auto_delete": false, "arguments": {
    "x-dead-letter-exchange": "failed", "x-dead-letter-routing-key": "billing"}},
  {"name": "billing.dlq"}],
 "bindings": [
  {"source": "orders", "destination": "billing", "routing_key": "#"},
  {"source": "failed", "destination": "billing.dlq", "routing_key": "billing"}]}`

const pubsub = `{"format_version": "1.0", "values": {"root_module": {"resources": [
 {"address": "google_pubsub_subscription.stats", "type": "google_pubsub_subscription", "values": {"name": "stats", "topic": "clicks",
  "dead_letter_policy": [{"dead_letter_topic": "projects/p/topics/bad"}]}},
 {"address": "google_pubsub_topic.bad", "type": "google_pubsub_topic", "values": {"name": "bad"}},
 {"address": "google_pubsub_subscription.bad", "type": "google_pubsub_subscription", "values": {"name": "bad", "topic": "bad"}}]}}}`

const consumer = `{"name": "ORDERS", "subjects": ["orders.>"], "storage": "file"}
{"durable_name": "billing", "filter_subject": "orders.eu",
 "ack_policy": "explicit",
 "ack_wait": 360000000000,
 "max_deliver": 5}`

const ownScenario = `broker: sqs
producers: [{count: 1000, rate: 1/s}]
groups:
  - name: billing
    ack_timeout: 5m
    max_deliveries: 5
    dead_letter: true
    workers: 2
    handler: {fail_rate: 50%}
events: [{crash: billing}]
`

// Each case breaks a sound file in one place. The audit must name that place, and the way back.
func TestEachFaultIsFoundAtItsLine(t *testing.T) {
	for _, c := range []struct {
		sound, from, to string
		id, severity    string
		line            int
		fix             string
	}{
		{template, "RedrivePolicy:", "Tags:", "no-dead-letter-queue", "serious", 6, "Set RedrivePolicy of Orders to"},
		{template, "Timeout: 180", "Timeout: 30", "function-timeout-at-visibility", "serious", 9, "Set VisibilityTimeout of Orders to 180 or more."},
		{template, "Timeout: 180", "Timeout: 10", "function-timeout-at-visibility", "serious", 9, "to 180 or more"},
		{template, "Timeout: 180", "Timeout: !Ref Unknown", "function-timeout-at-visibility", "note", 9, "to 180 or more"},
		{template, "[ReportBatchItemFailures]", "[]", "batch-retried-whole", "warning", 21, "FunctionResponseTypes of Charge.Events.Paid"},
		{template, "Concurrency: 5", "Concurrency: 50", "reserved-below-pollers", "warning", 22, "ScalingConfig.MaximumConcurrency of Charge.Events.Paid to 5."},
		{template, "Executions: 5", "Executions: 0", "never-runs", "warning", 15, "ReservedConcurrentExecutions of Charge"},
		{template, "1209600", "3600", "dead-letter-retention", "warning", 5, "Raise MessageRetentionPeriod of OrdersDLQ"},
		{template, "MessageRetentionPeriod: 1209600", "FifoQueue: true", "dead-letter-type", "serious", 11, "both FIFO"},
		{subscription, "DeadLetterQueue:", "Tags:", "no-dead-letter-queue", "serious", 3, "Set DeadLetterQueue.TargetArn of Mail to"},
		{definitions, `"x-dead-letter-exchange"`, `"x-other"`, "no-dead-letter-queue", "serious", 3, "Set x-dead-letter-exchange of queue billing to"},
		{definitions, `"routing_key": "billing"`, `"routing_key": "bill"`, "dead-letter-unrouted", "serious", 4, `to the exchange failed with the routing key "billing"`},
		{definitions, `"x-dead-letter-exchange": "failed"`, `"x-dead-letter-exchange": "fialed"`, "dead-letter-unrouted", "serious", 4, "the exchange fialed"},
		{definitions, `"x-dead-letter-exchange"`, `"x-queue-type": "quorum", "x-delivery-limit": -1, "x-dead-letter-exchange"`, "no-delivery-limit", "serious", 4, "Set x-delivery-limit of queue billing to 4."},
		{definitions, `"destination": "billing",`, `"destination": "billing.dlq",`, "unreached", "warning", 3, "Bind queue billing"},
		{definitions, `"source": "orders"`, `"source": "amq.topic"`, "dead-end", "warning", 1, "Bind a queue to it"},
		{definitions, `"durable": true`, `"durable": false`, "not-durable", "warning", 3, "Set durable of queue billing to true."},
		{definitions, `"auto_delete": false`, `"auto_delete": true`, "group-removed", "warning", 3, "Set auto_delete of queue billing to false."},
		{definitions, `{"name": "billing.dlq"}`, `{"name": "billing.dlq", "arguments": {"x-message-ttl": 5000, "x-dead-letter-exchange": "orders"}}`, "endless-retry-cycle", "warning", 4, "count the rounds"},
		{pubsub, `"topic": "bad"}`, `"topic": "clicks"}`, "dead-letter-unrouted", "serious", 3, "Add a google_pubsub_subscription to the topic bad."},
		{consumer, `"max_deliver": 5`, `"max_deliver": -1`, "no-delivery-limit", "serious", 5, "Set max_deliver of consumer billing to 5."},
		{consumer, `"explicit"`, `"none"`, "auto-ack-loss", "serious", 3, `Set ack_policy of consumer billing to "explicit".`},
		{consumer, "360000000000", "30000000000", "timeout-below-handler-time", "note", 4, "Set ack_wait of consumer billing to 360000000000 (6 min) or more."},
		{consumer, "orders.eu", "order.eu", "unreached", "warning", 2, "Change filter_subject"},
		{ownScenario, "dead_letter: true", "dead_letter: false", "no-dead-letter-queue", "serious", 7, "Set groups.billing.dead_letter to true."},
		{ownScenario, "ack_timeout: 5m", "native: {VisibilityTimeout: 5}", "timeout-below-handler-time", "note", 5, "Set groups.billing.native.VisibilityTimeout to 120."},
	} {
		t.Run(c.id, func(t *testing.T) {
			t.Parallel()
			if sound := examine(t, c.sound); sound.Serious() || find(sound, c.id) != nil {
				t.Errorf("the sound file has %+v", sound.Findings)
			}
			report := examine(t, strings.Replace(c.sound, c.from, c.to, 1))
			f := find(report, c.id)
			if f == nil || f.Severity != c.severity || f.Line != c.line || !strings.Contains(f.Fix, c.fix) {
				t.Fatalf("with %s, want %s at line %d, with %q; got %+v", c.to, c.severity, c.line, c.fix, report.Findings)
			}
			if report.Serious() != (c.severity == "serious") {
				t.Errorf("Serious() = %v with %+v", report.Serious(), report.Findings)
			}
		})
	}
}

func TestADeadLetterQueueOnTheWrongHopIsNamed(t *testing.T) {
	f := find(examine(t, strings.Replace(subscription, "DeadLetterQueue:", "Tags:", 1)), "no-dead-letter-queue")
	// Lambda tries an asynchronous event three times.
	if f == nil || !strings.Contains(f.Text, "1 message was lost after 3 tries") || !strings.Contains(f.Text, "covers only the hand-off") {
		t.Errorf("got %+v", f)
	}
}

// On every broker, the changes of a trial replay it, and those of a serious finding fix it.
func TestTrialsReplayAndFixesWork(t *testing.T) {
	for _, id := range simulator.BrokerIDs(catalogtest.BuiltIn(t)) {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			src := "broker: " + id + "\nproducers: [{count: 50, rate: 1/s, keys: [a, b]}]\ngroups: [{name: a.b, handler: {poison: [9]}}]\nexpect: {published: 50}"
			report := examine(t, src)
			if len(report.Groups[0].Trials) < 4 {
				t.Fatalf("got %+v", report.Groups)
			}
			for _, trial := range report.Groups[0].Trials {
				s, err := scenario.Parse("f", []byte(src), trial.Changes...)
				if err != nil {
					t.Fatal(err)
				}
				res, err := simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{})
				if err != nil {
					t.Fatal(err)
				}
				g := res.Groups[0]
				if got, want := [4]int{g.Lost, g.Duplicates, g.Held, g.DeadLettered}, [4]int{trial.Lost, trial.Repeated, trial.Stuck, trial.DeadLettered}; got != want {
					t.Errorf("%s replays as %v, want %v", trial.Fault, got, want)
				}
			}
			for _, f := range report.Findings {
				if f.Severity != "serious" || f.Mend == nil {
					continue
				}
				fixed, err := scenario.Set([]byte(src), f.Mend...)
				if err != nil {
					t.Fatal(err)
				}
				if again := find(examine(t, string(fixed)), f.ID); again != nil {
					t.Errorf("%v leaves %+v", f.Mend, again)
				}
			}
		})
	}
}

func TestManyGroupsAreJudgedLikeFew(t *testing.T) {
	var queues, bindings []string
	for i := range 20 {
		queues = append(queues, fmt.Sprintf(`{"name": "q%d", "arguments": {"x-dead-letter-exchange": "failed"}}, {"name": "q%[1]d.dlq"}`, i))
		bindings = append(bindings, fmt.Sprintf(`{"source": "amq.direct", "destination": "q%d", "routing_key": "k%[1]d"}`, i))
		if i != 7 {
			bindings = append(bindings, fmt.Sprintf(`{"source": "failed", "destination": "q%d.dlq", "routing_key": "k%[1]d"}`, i))
		}
	}
	report := examine(t, `{"exchanges": [{"name": "failed"}], "queues": [`+strings.Join(queues, ",")+`], "bindings": [`+strings.Join(bindings, ",")+`]}`)
	if first, second := report.Findings[0], report.Findings[1]; first.ID != "dead-letter-unrouted" || first.Group != "q7" || second.Severity == "serious" {
		t.Errorf("got %+v, then %+v", first, second)
	}
}

func TestWhatIsDefinedElsewhereIsNotBlamed(t *testing.T) {
	report := examine(t, strings.Replace(template, "!GetAtt Orders.Arn", "!ImportValue shared", 1))
	i := slices.IndexFunc(report.Groups, func(g audit.Group) bool { return g.Name == "shared" })
	if i < 0 || report.Groups[i].Skipped == "" || report.Serious() {
		t.Errorf("got %+v", report)
	}
}
