package editor

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
)

func edit(t *testing.T, request Request) *Edited {
	t.Helper()
	edited, err := Edit(catalogtest.BuiltIn(t), request)
	if err != nil {
		t.Fatalf("%+v, %+v: %v", request, request.Field, err)
	}
	return edited
}

const shop = `# Our shop
broker: rabbitmq
topics: [{name: orders}, {name: failed}, {name: spare}]
producers:
  - {count: 3, topic: orders}
groups:
  - name: billing # the slow one
    topic: orders
    workers: 2
    dead_letter: failed
  - {name: "1", bindings: [{topic: failed}]}
events:
  - {at: 1s, crash: billing/2, for: 5s}
  - {at: 2s, scale: billing, to: 5, for: 3s}
`

const lone = `broker: kafka
producers: [{count: 3}]
groups: [{name: a}, {name: b, bindings: [{filter: x}]}]
`

const curved = `broker: sqs
producers:
  - rate: {0s: 2/s, 1m: 20/s, 5m: 0/s}
  - {count: 3, rate: 1/s}
groups: [{name: a}]
`

func TestAnEventCanBecomeEveryOtherKind(t *testing.T) {
	for _, kind := range scenario.FaultNames() {
		edited, err := Edit(catalogtest.BuiltIn(t), Request{Source: lone + "events: [{at: 1s, crash: a, for: 2s}]", Field: &Entry{"events.1.kind", kind}})
		if err != nil || !strings.Contains(edited.Source, kind+": ") {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestATenfoldPeakMultipliesTheUsualRate(t *testing.T) {
	d, err := read(catalogtest.BuiltIn(t), []byte(curved))
	if err != nil {
		t.Fatal(err)
	}
	edited, err := Edit(d.brokers, Request{Source: curved, Changes: d.presetChanges(1, presets[1])})
	if err != nil || !strings.Contains(edited.Source, "{rate: {0s: 1/s, 3m: 10/s, 5m: 1/s, 10m: 0/s}}") {
		t.Errorf("got %+v, %v", edited, err)
	}
}

func TestEdits(t *testing.T) {
	field := func(path, value string) Request { return Request{Source: shop, Field: &Entry{path, value}} }
	incident := func(i NewEvent) Request { return Request{Source: shop, Event: &i} }
	for name, c := range map[string]struct {
		request      Request
		want, wantNo []string
	}{
		"swaps count for a time": {Request{Source: curved, Field: &Entry{"producers.2.for", "1m"}}, []string{"for: 1m"}, []string{"count"}},
		"types a point's rate":   {Request{Source: curved, Field: &Entry{"producers.1.curve.2.rate", "70"}}, []string{"{0s: 2/s, 1m: 70/s, 5m: 0/s}"}, nil},
		"drags a point":          {Request{Source: curved, Field: &Entry{"producers.1.curve.2", "121.3 14.27"}}, []string{"{0s: 2/s, 2m: 14/s, 5m: 0/s}"}, nil},
		"keeps a dragged order":  {Request{Source: curved, Field: &Entry{"producers.1.curve.2", "400 9"}}, []string{"{0s: 2/s, 1m: 9/s, 5m: 0/s}"}, nil},
		"adds a point":           {Request{Source: curved, Add: "producers.1.curve"}, []string{"1m: 20/s, 3m: 20/s, 5m: 0/s"}, nil},
		"removes a point":        {Request{Source: curved, Remove: "producers.1.curve.2"}, []string{"{0s: 2/s, 5m: 0/s}"}, nil},
		"turns on an autoscaler": {field("groups.1.autoscale", "on"), []string{"autoscale: {min: 2, max: 20}"}, nil},
		"keeps comments":         {field("producers.1.count", " 7 "), []string{"# Our shop", "# the slow one", "count: 7"}, nil},
		"empties a field":        {field("groups.2.ttl", ""), []string{"workers: 2"}, []string{"ttl"}},
		"counts past a numeral":  {field("groups.1.workers", "3"), []string{"    workers: 3", `{name: "1", bindings: [{topic: failed}]}`}, nil},
		"keeps text as text":     {field("producers.1.subject", "null"), []string{`subject: "null"`}, nil},
		"takes a pattern":        {field("groups.1.filter", "*.eu: #"), []string{`filter: "*.eu: #"`}, nil},
		"takes a bare list":      {field("groups.1.handler.poison", "1, 3"), []string{"poison: [1, 3]"}, nil},
		"takes a number of keys": {field("producers.1.keys", "50"), []string{"keys: {count: 50}"}, nil},
		"takes a bare mapping":   {field("producers.1.headers", "region: eu"), []string{"headers: {region: eu}"}, nil},
		"renames a group":        {field("groups.1.name", "pay"), []string{"name: pay", "crash: pay/2", "scale: pay"}, []string{"billing"}},
		"renames a topic":        {field("topics.2.name", "dead"), []string{"name: dead", "dead_letter: dead", "{topic: dead}"}, []string{"failed"}},
		"recasts an event":       {field("events.1.kind", "outage"), []string{"{at: 1s, outage: billing, for: 5s}"}, []string{"crash"}},
		"removes a group":        {Request{Source: shop, Remove: "groups.1"}, []string{`name: "1"`}, []string{"billing"}},
		"removes a topic":        {Request{Source: shop, Remove: "topics.3"}, nil, []string{"spare"}},
		"adds a group":           {Request{Source: shop, Add: "groups"}, []string{"name: group-3\n    topic: orders"}, nil},
		"adds a binding":         {Request{Source: shop, Add: "groups.2.bindings"}, []string{"[{topic: failed}, {topic: orders}]"}, nil},
		"adds an event":          {Request{Source: lone, Add: "events"}, []string{"{at: 1s, crash: a/1, for: 5s}"}, nil},
		"adds a second topic":    {Request{Source: lone, Add: "topics"}, []string{"topic-2", "{count: 3, topic: main}", "{name: a, topic: main}", "{filter: x, topic: main}"}, nil},
		"names the lone topic":   {Request{Source: lone, Field: &Entry{"topics.1.name", "orders"}}, []string{"name: orders"}, []string{"main"}},
		"stalls at the playhead": {incident(NewEvent{"stall", 1234.4, "1/1", "30s"}), []string{"{at: 1.234s, stall: billing/1, for: 30s}"}, nil},
		"adds to a scaled group": {incident(NewEvent{"scale", 3000, "1/1", "30s"}), []string{"{at: 3s, scale: billing, to: 6, for: 30s}"}, nil},
		"adds after the scaling": {incident(NewEvent{"scale", 6000, "1/0", ""}), []string{"{at: 6s, scale: billing, to: 3}"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := edit(t, c.request).Source
			for _, want := range c.want {
				if !strings.Contains(got, want) {
					t.Errorf("%q is not in:\n%s", want, got)
				}
			}
			for _, unwanted := range c.wantNo {
				if strings.Contains(got, unwanted) {
					t.Errorf("%q is still in:\n%s", unwanted, got)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for want, request := range map[string]Request{
		"in use, at groups.1.dead_letter": {Source: shop, Remove: "topics.2"},
		"has no worker 2":                 {Source: strings.Replace(shop, "to: 5", "to: 1", 1), Field: &Entry{"groups.1.workers", "1"}},
		"already a group":                 {Source: lone, Field: &Entry{"groups.1.name", "b"}},
		"no group":                        {Source: "broker: sqs", Event: &NewEvent{Kind: "crash"}},
	} {
		if _, err := Edit(catalogtest.BuiltIn(t), request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v; want %q", err, want)
		}
	}
}

func TestFieldsSpeakTheBrokersLanguage(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"{broker: sqs, groups: [{name: a}]}", `name="groups.1.ack_timeout"[^>]*value="" placeholder="30s"[^>]*><small[^>]*><code>VisibilityTimeout<`},
		{"{broker: kafka, groups: [{name: a}]}", `name="groups.1.ack_timeout"[^>]*placeholder="5m"[^>]*><small[^>]*><code>max.poll.interval.ms<`},
		{"{broker: kafka, groups: [{name: a}]}", `name="groups.1.native.session.timeout.ms"[^>]*placeholder="45s"`},
		// The broker's 20 counts redeliveries, and the field counts the first try too.
		{"{broker: rabbitmq-quorum, groups: [{name: a}]}", `name="groups.1.max_deliveries"[^>]*placeholder="21"`},
		{"{broker: sqs, groups: [{name: a, native: {VisibilityTimeout: 9}}]}", `>Ack timeout</label><input[^>]*name="groups.1.native.VisibilityTimeout"[^>]*value="9"`},
		{"{broker: sqs, topics: [{partitions: 3}]}", `value="3"[^>]*><small[^>]*><em>SQS has no such setting`},
	} {
		if form := edit(t, Request{Source: c.source}).Form; !regexp.MustCompile(c.want).MatchString(string(form)) {
			t.Errorf("the form of %s lacks %s", c.source, c.want)
		}
	}
	if form := edit(t, Request{Source: "broker: sqs"}).Form; strings.Contains(string(form), "partitions") {
		t.Error("SQS is offered partitions")
	}
}

// A default that the form shows has to be a value that it takes.
func TestEveryDefaultCanBeTypedIn(t *testing.T) {
	textField := regexp.MustCompile(`<input [^>]*name="([^"]+)"[^>]* placeholder="([^"]+)"`)
	for _, id := range simulator.BrokerIDs(catalogtest.BuiltIn(t)) {
		start := edit(t, Request{Changes: []string{"broker=" + id}})
		found := textField.FindAllStringSubmatch(string(start.Form), -1)
		if len(found) == 0 {
			t.Errorf("%s: no field shows a default", id)
		}
		for _, f := range found {
			entry := Entry{html.UnescapeString(f[1]), html.UnescapeString(f[2])}
			if _, err := Edit(catalogtest.BuiltIn(t), Request{Source: start.Source, Field: &entry}); err != nil {
				t.Errorf("%s: %+v: %v", id, entry, err)
			}
		}
	}
}

func TestAClientBringsItsOwnNamesAndDefaults(t *testing.T) {
	plain := edit(t, Request{Source: lone})
	if form := string(plain.Form); !strings.Contains(form, `value="spring-kafka"`) || strings.Contains(form, `value="celery"`) {
		t.Error("Kafka is not offered exactly its own clients")
	}
	// Spring's DefaultErrorHandler tries a record ten times.
	spring := edit(t, Request{Source: lone, Field: &Entry{"groups.1.client", "spring-kafka"}})
	for _, want := range []string{`name="groups.1.max_deliveries"[^>]*placeholder="10"`, "spring.kafka.consumer.max-poll-records"} {
		if !regexp.MustCompile(want).MatchString(string(spring.Form)) {
			t.Errorf("the form has no %s", want)
		}
	}
	moved := edit(t, Request{Source: spring.Source, Field: &Entry{"broker", "sqs"}})
	if strings.Contains(moved.Source, "client") || moved.Notice == "" {
		t.Errorf("on SQS the notice is %q, and the scenario:\n%s", moved.Notice, moved.Source)
	}
}

func TestTheFormBuildsACluster(t *testing.T) {
	source := lone
	for _, entry := range []Entry{
		{"cluster.nodes", "3"}, {"topics.1.replicas", "3"}, {"topics.1.min_in_sync", "2"}, {"producers.1.confirm", "leader"}, {"producers.1.resend", "false"},
	} {
		if form := string(edit(t, Request{Source: source}).Form); !strings.Contains(form, `name="`+entry.Path+`"`) {
			t.Errorf("the form has no field for %s", entry.Path)
		}
		source = edit(t, Request{Source: source, Field: &entry}).Source
	}
	s, err := scenario.Parse("test", []byte(source))
	if err != nil || s.Nodes() != 3 || *s.Topics[0].MinInSync != 2 || s.Producers[0].Confirm != "leader" {
		t.Errorf("%v in\n%s", err, source)
	}
	if cleared := edit(t, Request{Source: lone + "cluster: {nodes: 3}", Field: &Entry{"cluster.nodes", ""}}); strings.Contains(cleared.Source, "cluster") {
		t.Errorf("an empty cluster is left in\n%s", cleared.Source)
	}
}
