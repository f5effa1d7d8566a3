package scenario

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/brokerlab-dev/brokerlab/internal/text/diag"
)

const example = `# Orders
broker: sqs
until: 10m

producers:
  - {count: 100, rate: 2/s, subject: orders.eu.new, keys: [alice, bob]}
groups:
  - name: billing
    workers: 4 # one for each core
    filter: orders.#
    dead_letter: true
    retry: {delay: 1s, jitter: full}
    native: {VisibilityTimeout: 5}
    handler: {time: {p50: 1s, p99: 5s}, fail_rate: 5%, fail_first: {3: 2}}
  - name: mail.eu
events:
  - {at: 20s, crash: Billing/2, for: 5s}
expect:
  billing.duplicates: "> 0"
`

func parse(t *testing.T, src string, changes ...string) *Scenario {
	t.Helper()
	s, err := Parse("f", []byte(src), changes...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParse(t *testing.T) {
	s := parse(t, example)
	g := s.Groups[0]
	for _, c := range [][2]any{
		{s.Seed, uint64(1)},
		{s.Topics[0].Name, ImplicitTopic},
		{s.Producers[0].Topic, ImplicitTopic},
		{s.Producers[0].Rate.Rate, Rate{2, time.Second}},
		{g.Bindings, []Binding{{Topic: ImplicitTopic, Filter: new("orders.#")}}},
		{*g.DeadLetter, DeadLetter{Enabled: true}},
		{g.Native, Native{"VisibilityTimeout": 5.0}},
		{g.Handler, Handler{Time: HandlerTime{"lognormal", []time.Duration{time.Second, 5 * time.Second}}, FailRate: 0.05, FailFirst: map[int]int{3: 2}}},
		{s.Groups[1].Workers, (*int)(nil)},
		{s.Events[0], Event{At: Duration(20 * time.Second), For: new(Duration(5 * time.Second)), Kind: "crash", Group: "billing", Worker: 2}},
		{s.Expect[0], Expect{"billing.duplicates", ">", "0", diag.Pos{File: "f", Line: 19, Column: 3}}},
		{s.Pos("groups.billing.retry.delay").Line, 12},
		{s.Pos("groups.billing.prefetch").Line, 8},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("got %+v, want %+v", c[0], c[1])
		}
	}
}

func TestFaults(t *testing.T) {
	for src, want := range map[string]string{
		"groups: [{name: a, prefech: 1}]":                       `f:2:20: unknown key "prefech" in a group; did you mean "prefetch"?`,
		"groups: [{name: a}, {name: a}]":                        `there is already a group named "a"`,
		"groups: [{workers: 1}]":                                "this group has no name",
		"groups: [{name: a, ack_timeout: 30}]":                  "has no unit",
		"groups: [{name: a, handler: {time: {uniform: [1s]}}}]": "none of the known shapes",
		"topics: [orders, bills]\nproducers: [{topic: ordres}]": `f:3:14: there is no topic named "ordres"; did you mean "orders"?`,
		"topics: [a, b]\nproducers: [{count: 1}]":               "there are several topics",
		"producers: [{arrivals: poisson}]":                      "need a rate",
		"producers: [{keys: 3}]":                                "write [3] or {count: 3}",
		"groups: [{name: a}]\nevents: [{crash: a/2}]":           `"a" has no worker 2`,
		"groups: [{name: a}]\nevents: [{scale: a}]":             "scale needs a number of workers",
		"groups: [{name: a}]\nevents: [{crash: a, outage: a}]":  "both crash and outage",
		"groups: [{name: a}]\nevents: [{at: 1s}]":               "this event does nothing",
		"groups:\n  - name: a\n    filter: #\n":                 `f:4:5: YAML reads "#" as a comment`,
		"groups:\n  - name: a\n    filter: #.eu\n":              `YAML reads "#.eu" as a comment`,
		"expect:\n  published: > 0":                             `as in "> 0"`,
		"version: 2":                                            "version is above the limit of 1",
	} {
		if _, err := Parse("f", []byte("broker: sqs\n"+src)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", src, err, want)
		}
	}
}

// pastLimits holds a scenario beyond each limit, and a part of the refusal.
func pastLimits() map[string][2]string {
	var groups strings.Builder
	for i := range MaxItems + 1 {
		fmt.Fprintf(&groups, "  - {name: g%d}\n", i)
	}
	return map[string][2]string{
		"messages":        {"producers: [{count: 500000001}]", "limit of 500000000"},
		"messages in all": {"producers: [{count: 3e8}, {count: 3e8}]", "600000000 messages in all"},
		"workers":         {"groups: [{name: a, workers: 100001}]", "limit of 100000"},
		"workers in all":  {"groups: [{name: a, workers: 6e4}, {name: b}]\nevents: [{scale: b, to: 60000}]", "120000 workers in all"},
		"partitions":      {"topics: [{name: a, partitions: 6e4}, {name: b, partitions: 6e4}]", "120000 partitions in all"},
		"groups":          {"groups:\n" + groups.String(), "10001 groups in all"},
		"events":          {"events: [" + strings.Repeat("{restart: broker}, ", MaxItems+1) + "]", "10001 events in all"},
		"time":            {"until: 3651d", "limit of 3650d"},
		"sending":         {"producers: [{count: 1e6, rate: 1/d}]", "longer than the limit of 3650d"},
		"size":            {"producers: [{size: 2GiB}]", "limit of 1GiB"},
		"name":            {"groups: [{name: " + strings.Repeat("x", 256) + "}]", "at most 255 bytes"},
	}
}

func TestLimits(t *testing.T) {
	for name, c := range pastLimits() {
		if _, err := Parse("f", []byte("broker: kafka\n"+c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %s", name, err, c[1])
		}
	}
}

// BenchmarkRefusal shows how long each refusal takes, which should be well under a second.
func BenchmarkRefusal(b *testing.B) {
	for name, c := range pastLimits() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = Parse("f", []byte("broker: kafka\n"+c[0]))
			}
		})
	}
}

func TestChanges(t *testing.T) {
	s := parse(t, example, "groups.*.prefetch=3", "groups.mail.eu.filter=*.eu", "groups.1.retry=null", "producers.1.keys={count: 7}",
		"groups.billing.native.max.poll.records=5", "groups.audit={workers: 0}", "topics.main.partitions=6", "expect.billing.duplicates=>= 2")
	for _, c := range [][2]any{
		{*s.Groups[0].Prefetch + *s.Groups[1].Prefetch, Count(6)},
		{*s.Groups[1].Filter, "*.eu"},
		{s.Groups[0].Retry, (*Retry)(nil)},
		{s.Producers[0].Keys.Count, 7},
		{s.Groups[0].Native["max.poll.records"], 5.0},
		{s.Groups[2].Name, "audit"},
		{*s.Topics[0].Partitions, 6},
		{s.Expect[0].Op + s.Expect[0].Value, ">=2"},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("got %+v, want %+v", c[0], c[1])
		}
	}
	for change, want := range map[string]string{
		"groups.biling.workers=1":   `did you mean "billing"?`,
		"groups.billing.workres=1":  `did you mean "workers"?`,
		"groups.billing.workers=x":  `--set:1:1: workers cannot be "x"`,
		"producers.2.count=1":       "write a number from 1 to 1",
		"groups.billing.workers":    "is not PATH=VALUE",
		"groups.billing.ack.mode=x": "a single value has no key",
	} {
		if _, err := Parse("f", []byte(example), change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", change, err, want)
		}
	}
}

func TestSetKeepsTheRestOfTheFile(t *testing.T) {
	got, err := Set([]byte(example), "groups.billing.workers=8")
	if want := strings.Replace(example, "workers: 4", "workers: 8", 1); err != nil || string(got) != want {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestEveryKeyIsDescribed(t *testing.T) {
	fields := Fields()
	for _, f := range fields {
		if f.Doc == "" || f.Type == "" {
			t.Errorf("%s.%s has no description or no type", f.Section, f.Key)
		}
	}
	if len(notes) != len(fields) {
		t.Errorf("%d notes describe %d keys", len(notes), len(fields))
	}
}

// FuzzParse asks that every problem has its place and its remedy, and that a
// scenario which is written out again means the same.
func FuzzParse(f *testing.F) {
	f.Add(example, "groups.billing.workers=2")
	f.Add(`{"broker": "kafka", "topics": [{"name": "a"}, {"name": "b", "bindings": [{"topic": "a"}]}], "groups": [{"name": "g", "topic": "b"}]}`, "seed=2")
	f.Add("broker: nsq\ngroups: [&a {name: a, handler: {time: [1s, 2s]}}, {<<: *a, name: b}]\nevents: [{rewind: a, to: 3}]", "groups.*.ttl=1h")
	f.Fuzz(func(t *testing.T, src, change string) {
		s, err := Parse("f", []byte(src), change)
		for _, p := range diag.From(err) {
			if p.File == "" || p.Remedy == "" {
				t.Errorf("the problem %q lacks its file or its remedy", p.Error())
			}
		}
		if err != nil {
			return
		}
		written, err := Set([]byte(src), change)
		if err != nil {
			t.Fatal(err)
		}
		again := parse(t, string(written))
		if !reflect.DeepEqual([]any{s.Topics, s.Producers, s.Groups, s.Events}, []any{again.Topics, again.Producers, again.Groups, again.Events}) {
			t.Errorf("it means something else as\n%s", written)
		}
	})
}
