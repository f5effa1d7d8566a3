package importer_test

import (
	"os"
	"strings"
	"testing"
)

// cases holds, for each file of testdata/cases, what the service's own rules make of it.
var cases = map[string]func(im imported, a audited){
	"rmq-operator-overflow.json": func(im imported, _ audited) { im.has("groups", "jobs", "max_length=2", "overflow=reject-publish") },
	"rmq-stream-max-age.json": func(im imported, a audited) {
		im.has("topics", "log", "retention=1m")
		a.finds("warning expired log", "warning unreached log") // a stream has no dead letters to miss
	},
	"rmq-consumer-timeout.json": func(im imported, _ audited) {
		im.has("groups", "byarg", "ack_timeout=1m")
		im.has("groups", "bypolicy", "ack_timeout=1m")
	},
	"rmq-at-least-once.json": func(_ imported, a audited) {
		a.finds("warning dead-letters-kept jobs", "warning unreached jobs")
		a.poisonSticks("jobs", 1)
	},
	"rmq-313-quorum.json": func(_ imported, a audited) { a.poisonSticks("jobs", 1) },
	"rmq-43-quorum.json": func(_ imported, a audited) {
		a.finds("warning no-delivery-limit jobs", "warning unreached jobs")
		a.says("a nack does not count")
		a.poisonSticks("jobs", 1)
	},
	"rmq-mirroring.json": func(_ imported, a audited) { a.finds("warning mirroring-removed", "warning not-durable pay") },
	"rmq-consistent-hash.json": func(im imported, _ audited) {
		res := im.run()
		if one, other := res.Groups[0].Copies, res.Groups[1].Copies; one == 0 || other == 0 || one+other != res.Published {
			im.t.Errorf("the shards got %d and %d of %d", one, other, res.Published)
		}
	},

	"sam-ignore-globals.yaml":   func(im imported, _ audited) { im.has("groups", "Q", "function_timeout=3s") },
	"cfn-on-failure-queue.yaml": func(_ imported, a audited) { a.finds() },
	"cfn-alias-invoke-config.yaml": func(im imported, a audited) {
		im.has("groups", "F", "dead_letter=")
		a.finds("serious no-dead-letter-queue F")
	},
	"cfn-shared-reserved.yaml": func(_ imported, a audited) { a.says("may run 10 invocations at once, and F reserves 5") },
	"cfn-eb-fifo-target.yaml":  func(_ imported, a audited) { a.poisonSticks("Q", 5) },
	"cfn-eb-input-to-sns.yaml": func(im imported, _ audited) {
		im.routes("{topic: default, body: {source: shop, detail: {}}}")
		im.routes("{topic: default, body: {source: shop, detail: {source: shop}}}", "Q")
	},
	"cfn-condition-bool.yaml": func(im imported, _ audited) {
		im.has("groups", "Q", "ack_timeout=15m", "dead_letter=Dlq")
		im.notes("5:IsProd", "6:NotProd", "10:B is left out")
	},
	"cfn-dlq-default-retention.yaml": func(_ imported, a audited) { a.finds("warning dead-letter-retention Q") },
	"cfn-sns-no-queue-policy.yaml":   func(_ imported, a audited) { a.finds("warning missing-permission Q") },
	"cfn-batch-no-window.yaml":       func(_ imported, a audited) { a.finds("serious refused-by-service Q") },
	"cfn-fifo-dlq.yaml": func(_ imported, a audited) {
		a.finds("serious dead-letter-type Q", "warning reserved-below-pollers Q")
	},
	"cfn-sns-fifo.yaml": func(_ imported, a audited) {
		a.finds("serious refused-by-service Q", "serious refused-by-service F", "serious no-dead-letter-queue Q", "serious no-dead-letter-queue F", "warning missing-permission Q")
	},
	"sam-statemachine-rule.yaml": func(im imported, _ audited) { im.notes("9:EventBridgeRule event of M is not modelled") },
	"sam-s3-async.yaml":          func(im imported, _ audited) { im.notes("11:S3 event of F is not modelled") },

	"tf-dynamic-block.json": func(im imported, a audited) {
		im.has("groups", "s", "dead_letter=true", "max_deliveries=5")
		a.finds("warning missing-permission s", "warning no-dead-letter-queue ds") // ds may be where they go
	},
	"tf-each-value.json": func(im imported, _ audited) {
		im.has("groups", "a", "function_timeout=2m")
		im.has("groups", "b", "function_timeout=5s")
	},
	"tf-pubsub-dlq.json": func(_ imported, a audited) {
		a.finds("warning dead-letter-subscription-expires ds", "warning missing-permission s")
	},

	"nats-push.json": func(im imported, _ audited) { im.notes("2:push consumer", "2:pause_until") },
	"nats-workqueue-refused.json": func(_ imported, a audited) {
		a.finds("serious setting-refused p", "serious setting-refused p", "warning exhausted-still-stored p")
		a.says("must deliver all")
		a.says("no more than MaxDeliver")
	},
}

func (a audited) poisonSticks(group string, stuck int) {
	a.t.Helper()
	if got := a.trial(group, "poison"); got.Lost != 0 || got.Stuck != stuck {
		a.t.Errorf("got %+v, want none lost and %d stuck", got, stuck)
	}
}

func TestCases(t *testing.T) {
	entries, err := os.ReadDir("testdata/cases")
	if err != nil || len(entries) != len(cases) {
		t.Fatalf("there are %d files for %d cases: %v", len(entries), len(cases), err)
	}
	for name, check := range cases {
		t.Run(strings.Split(name, ".")[0], func(t *testing.T) {
			src := fixture(t, "cases/"+name)
			check(load(t, src), auditFolder(t, "-- "+name+" --\n"+src))
		})
	}
}
