package tools

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

type given = map[string]string

func answer(t *testing.T, tool string, values given) *Answer {
	t.Helper()
	a, err := Tool{Name: tool}.Answer(catalogtest.BuiltIn(t), values)
	if err != nil {
		t.Fatalf("%s %v: %v", tool, values, err)
	}
	return a
}

var (
	tags   = regexp.MustCompile(`<[^>]*>`)
	breaks = strings.NewReplacer("</td>", " | ", "</th>", " | ", "<small>", " ", "\u00a0", " ")
)

// asRead is an answer as a reader sees it, with a bar after each cell.
func asRead(a *Answer) string {
	return html.UnescapeString(tags.ReplaceAllString(breaks.Replace(string(a.Verdict+"\n"+a.Detail)), ""))
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		tool   string
		values given
		want   []string
	}{
		// L = ρ/(1-ρ) and W = 1/(μ-λ).
		{"capacity", nil, []string{"90% busy", "9 in the system", "takes 1 ms"}},
		{"capacity", given{"arrivals": "9900", "messages": "10000"}, []string{"99% busy", "99 in the system", "takes 10 ms"}},
		{"capacity", given{"arrivals": "50/s", "service": "600/min", "workers": "4"}, []string{"125% of capacity", "grows by 10 messages", "at least 6 workers"}},
		{"capacity", given{"arrivals": "10,000/s"}, []string{"never drains", "at least 2 workers"}},

		// 200 a second at 0.25 s each keep 50 workers busy.
		{"capacity", given{"arrivals": "200", "time": "0.25 s"}, []string{"at least 51 workers"}},
		{"capacity", given{"arrivals": "9k", "time": "10 000/s", "messages": "10000"}, []string{"90% busy"}},
		{"partition-count", given{"throughput": "6 GB/min", "in": "5000 KB/s"}, []string{"20 partitions"}},
		{"key-to-partition", given{"keys": "abc\t17\nabc\t4\nfoobar\t\n"}, []string{"2 keys", "first column", "1 line repeated"}},
		{"filter-tester", given{"broker": "sns", "filter": `{"source": ["shop"]}`, "scope": "body"}, []string{"It matches"}},
		{"filter-tester", given{"broker": "sns", "filter": `{"source": ["shop"]}`, "headers": ""}, []string{"No match"}},
		{"chooser", given{"rate": "5k", "key_order": "must"}, []string{"documented limit on throughput of", "by default: 300. Full batches of 10 carry 3,000", "FIFO topic, by default: 3,000"}},

		{"partition-count", nil, []string{"10 partitions, or 12 to 15", "Writing sets"}},
		{"partition-count", given{"out": "4"}, []string{"25 partitions, or 30 to 38", "Reading sets"}},
		{"partition-count", given{"workers": "40"}, []string{"40 partitions"}},

		// 90 million requests less one free, at $0.40 and $0.50.
		{"cost", nil, []string{"$35.60 on SQS sent singly, and $3.20 in batches of 10", "$44.50"}},
		// 3 nodes for 720 hours at $0.0456 are $98.50.
		{"cost", given{"service": "kafka"}, []string{"$98.50 on hosted Kafka with 3 nodes", "Google Pub/Sub is the cheapest"}},
		{"cost", given{"service": "sqs-fifo"}, []string{"$44.50 on SQS FIFO sent singly"}},
		{"cost", given{"free": "no", "sqs": "1"}, []string{"$90.00 on SQS sent singly, and $9.00"}},
		{"cost", given{"groups": "2", "empty": "100,000"}, []string{"$72.80 on SQS"}},
		// Two steps of 64 KiB to send and to receive: 150 million requests. Ten at once are 16 steps: 99 million.
		{"cost", given{"size": "100KB"}, []string{"$59.60 on SQS sent singly, and $39.20"}},
		// SNS: 29 million at $0.50. EventBridge: 30 million at $1. Behind each, the SQS bill.
		{"cost", given{"batch": "1"}, []string{"$50.10", "$65.60"}},
		// 1 MiB a second is 2,531.25 GiB in and as much out; less 10 GiB, at $40 a TiB.
		{"cost", given{"messages": "86400", "size": "1MiB"}, []string{"$197.36"}},
		{"cost", given{"size": "2MiB"}, []string{"too large for SQS"}},

		// 10 + 20 + ... + 640 s.
		{"retry-schedule", nil, []string{"wait 21 min 10 s in all", "On SQS that fits", "maxReceiveCount to 8"}},
		{"retry-schedule", given{"tries": "4", "delay": "1s", "jitter": "equal"}, []string{"wait 3.5 s to 7 s"}},
		{"retry-schedule", given{"delay": "1h", "max_delay": "unlimited"}, []string{"On SQS that does not fit", "12 h"}},
		{"retry-schedule", given{"delay": "10h", "max_delay": "10h", "tries": "12"}, []string{"Raise MessageRetentionPeriod"}},
		{"retry-schedule", given{"broker": "kafka"}, []string{"fits with care", "That outlasts max.poll.interval.ms"}},
		{"retry-schedule", given{"broker": "rabbitmq"}, []string{"On RabbitMQ that does not fit"}},
		{"retry-schedule", given{"broker": "rabbitmq-quorum", "delay": "0"}, []string{"that fits. Set x-delivery-limit to 7"}},
		{"retry-schedule", given{"broker": "google-pubsub", "tries": "3"}, []string{"does not fit. maxDeliveryAttempts starts at 5"}},

		// The keys of Kafka's UtilsTest, whose hashes are -973932308, -790332482, -985981536, -1486304829 and 479470107.
		{"key-to-partition", given{"keys": "21\r\nfoobar\na-little-bit-long-string\na-little-bit-longer-string\nabc\n"}, []string{
			"21 | 0 | 0 | stays", "foobar | 0 | 6 | moves", "a-little-bit-long-string | 2 | 8 |",
			"a-little-bit-longer-string | 5 | 11 |", "abc | 3 | 3 |", "4 of 6 partitions", "3 keys would move",
		}},

		{"filter-tester", nil, []string{"It matches", "NATS core | no match", "EventBridge | not valid"}},
		{"filter-tester", given{"filter": "orders.*"}, []string{"No match", "Redis Pub/Sub | matches"}},
		{"filter-tester", given{"subject": "it's"}, []string{`--message '{"subject":"it'\''s"`}},

		{"translator", nil, []string{"max.poll.interval.ms: 5 min", "VisibilityTimeout: 30 s", "Traps on Kafka", "Traps on SQS"}},
		{"translator", given{"from": "SQS", "to": "jetstream"}, []string{"AckWait", "DeleteMessage"}},

		{"chooser", given{"managed": "must", "self_hosted": "must", "priority": "must", "replay": "must", "size": "900MB"}, []string{"No broker"}},
	} {
		text := asRead(answer(t, c.tool, c.values))
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s %v lacks %q:\n%.600s", c.tool, c.values, want, text)
			}
		}
	}
}

func TestChooserGivesEachBrokerAReason(t *testing.T) {
	in, out, _ := strings.Cut(asRead(answer(t, "chooser", given{"durable": "must", "replay": "must", "message_retry": "no"})), "Ruled out")
	for _, name := range []string{"Kafka", "JetStream", "Pulsar"} {
		if !strings.Contains(in, name) {
			t.Errorf("%s keeps a log, and is not in the running", name)
		}
	}
	for _, name := range []string{"SQS | noReplays old messages", "NSQ | noReplays old messages", "NATS core | noKeeps messages"} {
		if !strings.Contains(out, name) {
			t.Errorf("the brokers ruled out lack %q:\n%s", name, out)
		}
	}
}

// At half load 50,000 messages put the mean within about 2% of the formula.
func TestCapacityRunAgreesWithFormula(t *testing.T) {
	text := asRead(answer(t, "capacity", given{"arrivals": "1", "service": "1", "workers": "2"}))
	for _, want := range []string{`Workers busy \| 50% \| (49|50)`, `wait \| 33.3% \| 3[234]`, `In the system \| 1.33 \| 1.(29|3)`, `Mean latency \| 1.33 s \| 1.(29|3)`} {
		if !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
}

func TestEveryBrokerOpensOnAFilterThatMatches(t *testing.T) {
	for _, b := range (&form{brokers: catalogtest.BuiltIn(t)}).brokersWith("filter") {
		if text := asRead(answer(t, "filter-tester", given{"broker": b.ID})); !strings.HasPrefix(text, "It matches") {
			t.Errorf("%s: %.100s", b.ID, text)
		}
	}
}

func TestEveryBrokerTranslates(t *testing.T) {
	for _, id := range simulator.BrokerIDs(catalogtest.BuiltIn(t)) {
		for _, tool := range []string{"translator", "retry-schedule"} {
			if text := asRead(answer(t, tool, given{"to": id, "broker": id})); strings.Contains(text, "{{") || strings.Contains(text, "%!") {
				t.Errorf("%s on %s:\n%.400s", tool, id, text)
			}
		}
	}
}

// Whatever is typed into any field, the tool answers or blames a field, and the text stays text.
func TestOddValues(t *testing.T) {
	values := []string{"", "0", "-1", "1.5", "1e12", "1e400", "NaN", "unlimited", `"><img src=x>`, strings.Repeat("9", longestValue+1)}
	for _, tool := range Names() {
		for _, field := range answer(t, tool, nil).Fields {
			for _, value := range values {
				a := answer(t, tool, given{"messages": "10000", field.Name: value})
				blamed := !(&form{fields: a.Fields}).good()
				if blamed != (a.Verdict == "") {
					t.Errorf("%s %s=%.20q: blamed %v, verdict %q", tool, field.Name, value, blamed, a.Verdict)
				}
				for _, bad := range []string{"<img", "+Inf", "NaN%", "$NaN", "%!"} {
					if strings.Contains(string(a.Verdict+a.Detail), bad) {
						t.Errorf("%s %s=%.20q shows %s", tool, field.Name, value, bad)
					}
				}
			}
		}
	}
}

func TestErrorsStandAtTheirField(t *testing.T) {
	for _, c := range []struct{ tool, field, value, want string }{
		{"capacity", "workers", "1.5", "whole number"},
		{"capacity", "arrivals", "fast", "rate"},
		{"cost", "messages", "1,5", "decimal comma"},
		{"capacity", "arrivals", "9.000", "write 9 or 9000"},
		{"capacity", "time", "0.25", "a time or a rate"},
		{"capacity", "time", "0,25 s", "0.25 s"},
		{"partition-count", "in", "100 Mb/s", "bits or bytes"},
		{"translator", "to", "zeromq", "not one of the choices"},
		{"filter-tester", "headers", "[1]", "write an object"},
		{"filter-tester", "body", "{", "not JSON"},
	} {
		for _, field := range answer(t, c.tool, given{c.field: c.value}).Fields {
			if (field.Name == c.field) != strings.Contains(field.Error, c.want) {
				t.Errorf("%s %s=%s: %s has the error %q", c.tool, c.field, c.value, field.Name, field.Error)
			}
		}
	}
}

func TestPricesComeFromTheData(t *testing.T) {
	brokers, err := catalog.Load(brokerlab.Files, "content/brokers")
	if err != nil {
		t.Fatal(err)
	}
	brokers.Fact("sqs", "price_requests").Value = "0.80"
	if page, err := (Tool{Name: "cost"}).HTML(brokers); err != nil || !strings.Contains(page, "$71.20") {
		t.Errorf("twice the price is not twice $35.60: %v", err)
	}
}
