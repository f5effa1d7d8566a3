package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/importer"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
)

func TestRabbitMQ(t *testing.T) {
	im := load(t, fixture(t, "definitions.json"))
	if im.Format != "rabbitmq" || im.VHost != "shop" || !slices.Equal(im.VHosts, []string{"/", "shop"}) {
		t.Errorf("read %s, vhost %q of %q", im.Format, im.VHost, im.VHosts)
	}
	// The lowest limit holds, a delivery limit counts returns, and only the highest policy applies.
	im.has("groups", "billing", "broker=rabbitmq-quorum", "ttl=1h", "max_deliveries=3", "max_length=500", "dead_letter=failed", "overflow=")
	im.has("groups", "customs", "max_deliveries=4", "max_length=1000", "workers=2")
	im.has("groups", "printer", "broker=", "priorities=5", "dead_letter=", "on_failure=")
	im.has("groups", "mail", "on_failure=reject", "workers=2")
	im.has("groups", "mail.5s", "workers=0", "ttl=5s", "dead_letter=amq.default", "native.x-dead-letter-routing-key=mail")
	im.has("groups", "parked", "workers=0", "dead_letter=")
	im.has("groups", "leftovers", "workers=0")
	im.has("topics", "history", "broker=rabbitmq-stream", "retention=7d")

	im.routes("{topic: orders, subject: order.eu.paid}", "billing", "history")
	im.routes("{topic: orders, subject: order.eu.shipped}", "customs", "history")
	im.routes("{topic: orders, subject: order.us.shipped}", "history")
	im.routes("{topic: orders, subject: refund}", "leftovers")
	im.routes("{topic: documents, headers: {format: pdf, pages: 2}}", "printer")
	im.routes("{topic: documents, headers: {format: pdf}}")
	im.notes("1:only the vhost shop", "7:shovel to-warehouse", "15:outranked applies to no queue", "31:x-max-length-bytes")
	if strings.Contains(im.Scenario, "{topic: europe, count") {
		t.Error("a producer publishes to an internal exchange")
	}
}

func TestRabbitMQVHost(t *testing.T) {
	src := []byte(fixture(t, "definitions.json"))
	got, err := importer.Import(catalogtest.BuiltIn(t), "f", src, importer.Options{VHost: "/"})
	if err != nil {
		t.Fatal(err)
	}
	imported{got, t}.has("groups", "scratch", "topic=amq.default", "filter=scratch", "ephemeral=true", "native.durable=false")
	if _, err := importer.Import(catalogtest.BuiltIn(t), "f", src, importer.Options{VHost: "shpo"}); err == nil || !strings.Contains(err.Error(), `did you mean "shop"?`) {
		t.Errorf("got %v", err)
	}
}

func TestABindingInAMistypedVHostIsNoted(t *testing.T) {
	load(t, `{"queues": [{"name": "q", "vhost": "shop"}],
		"bindings": [{"source": "amq.topic", "destination": "q", "vhost": "Shop"}]}`).notes("2:in the vhost Shop")
}

func TestPolicyPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, matched, spared string }{
		{`orders`, "eu.orders.new", "order"},
		{`^(?!amq\\.).*`, "amqp", "amq.gen"},
		{`^(?!.*\\.(dlq|retry)$)(?!tmp)shop`, "shop.dlq.x", "shop.retry"},
		{`^((?!dlq).)*$`, "orders", "a.dlq.b"},
		{`.*(?<!\\.dlq)$`, "a.dlq.b", "a.dlq"},
	} {
		im := load(t, `{"queues": [{"name": "`+c.matched+`"}, {"name": "`+c.spared+`"}],
			"policies": [{"name": "p", "pattern": "`+c.pattern+`", "definition": {"max-length": 7}}]}`)
		im.has("groups", c.matched, "max_length=7")
		im.has("groups", c.spared, "max_length=")
	}
	load(t, `{"queues": [{"name": "q"}], "policies": [{"name": "p", "pattern": "(a)\\1"}]}`).notes("1:cannot be read")
}

// RabbitMQ passes over a policy that holds a key which the queue's type lacks.
func TestAPolicyMustSuitTheQueueType(t *testing.T) {
	im := load(t, `{"queues": [{"name": "c"}, {"name": "q", "arguments": {"x-queue-type": "quorum"}}],
		"policies": [{"name": "p", "pattern": "", "definition": {"delivery-limit": 1, "max-length": 7}}]}`)
	im.has("groups", "c", "max_length=")
	im.has("groups", "q", "max_length=7", "max_deliveries=2")
	im.notes("2:applies none of it to classic queues")
}

func TestSAM(t *testing.T) {
	im := load(t, fixture(t, "template.yaml"))
	im.has("groups", "Billing", "ack_timeout=2m", "max_deliveries=4", "dead_letter=Failed", "native.DelaySeconds=",
		"runner=lambda", "function_timeout=20s", "reserved_concurrency=8", "batch=5", "workers=8", "partial_failures=true")
	im.has("groups", "Failed", "workers=0")
	im.has("groups", "Shipping", "broker=sqs-fifo", "runner=")
	im.has("groups", "Notify", "invoke=async", "function_timeout=5s", "max_deliveries=2", "dead_letter=Failed")
	im.has("groups", "IndexPlacedQueue", "topic=Orders", "runner=lambda", "function_timeout=20s")

	im.routes(`{topic: Orders, body: {order: {total: 101}, token: "${Token}"}}`, "Billing", "IndexPlacedQueue")
	im.routes(`{topic: Orders, headers: {region: eu}, body: {order: {total: 100}, token: "${Token}"}}`, "Notify", "IndexPlacedQueue")
	im.routes(`{topic: Bus, keys: [a], body: {source: shop.a, detail: {bucket: "${Uploads}", state: sent}}}`, "Shipping")
	im.routes(`{topic: Bus, keys: [a], body: {detail-type: Refunded}}`)
	im.routes(`{topic: default, body: {detail-type: Refunded}}`, "Notify")
	im.notes("27:by https", "33:DelaySeconds", "40:Sandbox is left out", "66:(logs)")
}

func TestCloudFormationInJSON(t *testing.T) {
	im := load(t, fixture(t, "template.json"))
	im.has("groups", "Jobs", "ack_timeout=45s", "max_deliveries=2", "dead_letter=Failed", "runner=lambda", "function_timeout=3s")
	im.has("groups", "shared-queue", "runner=lambda", "function_timeout=3s", "ack_timeout=")
	im.notes("16:MaximumBatchingWindowInSeconds", "21:defined elsewhere")
}

func TestExpressionsThatNeverEnd(t *testing.T) {
	im := load(t, `
Conditions: {A: !Condition B, B: !Not [!Condition A]}
Mappings: {M: {k: {v: !FindInMap [M, k, v], doc: {a: !FindInMap [M, k, doc]}}}}
Resources:
  Q: {Type: AWS::SQS::Queue, Properties: {VisibilityTimeout: !FindInMap [M, k, v]}}
  S: {Type: AWS::SNS::Subscription, Properties: {TopicArn: t, Protocol: sqs, Endpoint: !Ref Q, FilterPolicy: !FindInMap [M, k, doc]}}
  T: {Type: AWS::SNS::Topic, Condition: B}
`)
	im.notes("2:the condition B", "5:VisibilityTimeout", "6:FilterPolicy", "7:T is left out")
}

func TestTerraformPlan(t *testing.T) {
	im := load(t, fixture(t, "plan.json"))
	im.has("groups", "inbox-eu", "ack_timeout=90s", "dead_letter=failed-eu", "max_deliveries=")
	im.has("groups", "failed-eu", "workers=0", "dead_letter=")
	im.has("groups", "inbox-us", "dead_letter=")
	im.has("groups", "stats", "ack_timeout=20s", "ordered=true", "extend=false", "max_deliveries=6", "dead_letter=bad-clicks",
		"native.minimumBackoff=2.5s", "native.maximumBackoff=")
	im.routes("{topic: orders, headers: {region: eu}}", "inbox-eu", "inbox-us")
	im.routes("{topic: orders, headers: {region: asia}}", "inbox-us")
	im.routes("{topic: clicks, headers: {page: home}}", "stats")
	im.routes("{topic: clicks, headers: {page: home, bot: x}}")
	im.notes("11:filter_policy", "24:maxReceiveCount")
}

func TestTerraformState(t *testing.T) {
	im := load(t, fixture(t, "state.json"))
	im.has("groups", "jobs", "max_deliveries=3", "dead_letter=failed", "function_timeout=30s", "reserved_concurrency=", "batch=1", "workers=4")
	im.routes("{topic: default, body: {source: aws.s3}}", "jobs")
	im.routes("{topic: default, body: {source: aws.ec2}}")
	im.notes("20:is disabled")
}

func TestNATS(t *testing.T) {
	im := load(t, fixture(t, "nats.json"))
	im.has("topics", "ORDERS", "retention=1d", "max_length=10000", "overflow=reject-publish", "dedup_window=2m", "native.Retention=interest")
	im.has("groups", "billing", "ack_timeout=5s", "max_deliveries=4", "max_in_flight=50", "start_from=latest", "native.BackOff=[5s 30s]", "ephemeral=")
	im.has("groups", "tail", "ack=auto", "max_deliveries=unlimited", "ephemeral=true", "native.InactiveThreshold=10s")
	im.routes("{subject: orders.eu.paid}", "billing", "tail")
	im.routes("{subject: orders.eu.new}", "tail")
	im.notes("4:max_bytes", "20:deliver_policy last")
	if !strings.Contains(im.Scenario, "subject: orders.eu.paid") {
		t.Errorf("no subject suits both the stream and the filter:\n%s", im.Scenario)
	}
}

func TestNATSShapes(t *testing.T) {
	const stream, consumer = `{"name": "S", "subjects": ["a.>"]}`, `{"durable_name": "c", "ack_policy": "explicit", "ack_wait": 1000000000}`
	for _, src := range []string{
		"[" + stream + "," + consumer + "]",
		consumer + stream,
		`{"streams": [{"config": ` + stream + `}], "consumers": [{"stream_name": "S", "config": ` + consumer + `}]}`,
		`{"account_details": [{"stream_detail": [{"name": "S", "config": ` + stream + `, "consumer_detail": [{"config": ` + consumer + `}]}]}]}`,
	} {
		im := load(t, src)
		im.has("groups", "c", "topic=S", "ack_timeout=1s")
		im.notes()
	}
	load(t, stream).notes("1:no consumer")
	load(t, consumer).notes("1:is not in the file")
}

func TestASampleIsFoundForEachOperator(t *testing.T) {
	for _, pattern := range []string{
		`{a: [null]}`, `{a: [true]}`, `{a: [{suffix: {equals-ignore-case: .PNG}}]}`, `{a: [{equals-ignore-case: X}]}`,
		`{a: [{wildcard: 'x/*/\*.png'}]}`, `{a: [{cidr: 10.1.0.0/16}]}`, `{a: [{exists: true}], b: [{exists: false}]}`,
		`{a: [{numeric: [">", 0, "<=", 0.5]}], b: [{numeric: ["<", 0]}], c: [{numeric: ["=", 3]}]}`,
		`{a: [{anything-but: {prefix: x}}]}`, `{d: {x: [1]}, $or: [{d: {y: [2]}}, {e: [3]}]}`,
	} {
		im := load(t, "Resources:\n  Q: {Type: AWS::SQS::Queue}\n  R: {Type: AWS::Events::Rule, Properties: {Targets: [{Arn: !GetAtt Q.Arn}], EventPattern: "+pattern+"}}")
		if im.notes(); im.run().Groups[0].Acked != 5 {
			t.Errorf("nothing passes %s:\n%s", pattern, im.Scenario)
		}
	}
}
