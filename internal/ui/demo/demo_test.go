package demo

import (
	"html"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab"
	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/text/markup"
	"github.com/brokerlab-dev/brokerlab/internal/ui/picture"
)

type moves = map[string]string

func source(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(brokerlab.Files, "content/scenarios/"+name+".yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func draw(t *testing.T, d Demo, moved moves) *Drawing {
	t.Helper()
	drawing, err := d.Draw(catalogtest.BuiltIn(t), Reader{Moved: moved})
	if err != nil {
		t.Fatalf("%v: %v", moved, err)
	}
	return drawing
}

var tags = regexp.MustCompile(`<[^>]*>`)

func expectText(t *testing.T, h markup.HTML, wants ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(string(h), " "))), " ")
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in: %s", want, text)
		}
	}
}

func fanOut(t *testing.T) Demo {
	return Demo{Source: source(t, "home-fan-out"), Set: []string{"topics.orders.partitions=3"}, Controls: []Control{
		{Path: "broker"},
		{Path: "topics.orders.partitions", Only: []string{"kafka"}},
		{Path: "topics.orders.routing", Only: []string{"rabbitmq"}},
		{Path: "groups.eu-orders.workers"},
		{Path: "producers.1.subject"},
	}}
}

func TestFlow(t *testing.T) {
	for _, c := range []struct {
		moved             moves
		sentence, picture []string
	}{
		{nil, []string{"100 messages became 200 copies", "4 workers took 25 each", "payments got none"}, []string{"topic exchange orders", "latency 140 ms"}},
		{moves{"topics.orders.routing": "fanout"}, []string{"300 copies"}, []string{"ignored here payments.#"}},
		{moves{"topics.orders.routing": "direct"}, []string{"0 copies, with 100 unrouted"}, []string{"100 unrouted"}},
		{moves{"producers.1.subject": "payments.due"}, []string{"100 copies", "eu-orders got none"}, nil},
		{
			moves{"broker": "kafka", "groups.eu-orders.workers": "5"},
			[]string{"stored once", "300 to read", "2 sat idle"}, []string{"P0 34 P1 33 P2 33", "3 cursors, no copies", "4 idle 5 idle"},
		},
	} {
		drawing := draw(t, fanOut(t), c.moved)
		expectText(t, drawing.Parts["sentence"], c.sentence...)
		expectText(t, drawing.Parts["picture"], c.picture...)
	}
}

func TestAControlThatTheBrokerLacksIsHiddenAndUnset(t *testing.T) {
	drawing := draw(t, fanOut(t), nil)
	if !drawing.Controls[1].Hidden || drawing.Controls[2].Hidden || !strings.HasSuffix(drawing.Changes, "partitions%3Dnull") {
		t.Errorf("on RabbitMQ: %+v, %s", drawing.Controls, drawing.Changes)
	}
	if c := draw(t, fanOut(t), moves{"broker": "kafka"}).Controls; c[1] != (ControlState{Hint: "num.partitions"}) || !c[2].Hidden {
		t.Errorf("on Kafka: %+v", c)
	}
}

func TestAnimationFollowsWiresThatAreDrawn(t *testing.T) {
	for _, id := range simulator.BrokerIDs(catalogtest.BuiltIn(t)) {
		drawing := draw(t, fanOut(t), moves{"broker": id})
		if len(drawing.Animation.Hops) == 0 {
			t.Errorf("%s has no animation", id)
		}
		for _, hop := range drawing.Animation.Hops {
			for _, node := range []string{hop.From, hop.To} {
				if !strings.Contains(string(drawing.Parts["picture"]), `data-box="`+node+`"`) {
					t.Fatalf("%s: a dot goes to %q, which is not drawn", id, node)
				}
			}
		}
	}
}

func TestTimeline(t *testing.T) {
	demo := Demo{Source: source(t, "home-retry"), View: "timeline", Controls: []Control{
		{Path: "broker", Values: []string{"sqs", "rabbitmq-quorum", "rabbitmq", "jetstream", "nsq"}},
		{Path: "groups.billing.dead_letter"},
		{Path: "groups.billing.max_deliveries"},
	}}
	timeline := func(moved moves) markup.HTML {
		drawing := draw(t, demo, moved)
		later, err := drawing.Verify()
		if err != nil {
			t.Fatal(err)
		}
		return drawing.Parts["picture"] + later["outcomes"]
	}
	expectText(t, timeline(nil),
		"1 s to 3 s: failed", "dead-lettered, 3 runs", // message 2
		"2 s to 9 s: succeeded", "7 s to 14 s: succeeded again", // message 3, hidden for 5 s
		"4 s to 5 s: interrupted", "9 s to 11 s: succeeded", // message 5
		"only if your code does it JetStream 3 runs NSQ 3 runs", "still held RabbitMQ",
	)
	withoutDeadLetters := moves{"broker": "rabbitmq-quorum", "groups.billing.dead_letter": "false"}
	drawing := draw(t, demo, withoutDeadLetters)
	expectText(t, timeline(withoutDeadLetters), "and not delivered again JetStream 3 runs")
	// A quorum queue counts redeliveries.
	if got := drawing.Controls[2].Hint; got != "x-delivery-limit + 1" {
		t.Errorf("the hint is %q", got)
	}
}

func TestTimelineMarksAMessageThatWasOvertaken(t *testing.T) {
	const slowFirst = "broker: sqs\nproducers: [{count: 3, keys: [a, b]}]\ngroups: [{name: g, workers: 3, handler: {time: [3s, 2s, 1s]}}]"
	expectText(t, draw(t, Demo{Source: slowFirst, View: "timeline"}, nil).Parts["picture"], "acked, out of order 2 b", "acked, 1 run 3 a")
}

func TestAnEndlessLoopStillDrawsSmall(t *testing.T) {
	loop := "broker: rabbitmq\nuntil: 1m\nproducers: [{count: 1}]\ngroups: [{name: g, handler: {time: 1ms, poison: [1]}}]"
	for _, view := range []string{"flow", "timeline"} {
		if drawing := draw(t, Demo{Source: loop, View: view}, nil); len(drawing.Parts["picture"]) > 40_000 || len(drawing.Animation.Hops) > 20 {
			t.Errorf("%s: %d bytes and %d hops", view, len(drawing.Parts["picture"]), len(drawing.Animation.Hops))
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	const hostile = `broker: rabbitmq
topics: [{name: '"><img a'}]
producers: [{name: '<img b', count: 3, subject: '<img c'}]
groups: [{name: '<img d', filter: '#', workers: 2, dead_letter: true, handler: {poison: [2], time: 1s}}, {name: e, filter: '<img e', workers: 0}]
until: 5s
events: [{at: 1s, outage: '<img d'}]`
	pages := []func() (string, error){func() (string, error) { return picture.Topology(catalogtest.BuiltIn(t), "x", []byte(hostile)) }}
	for _, view := range []string{"flow", "timeline"} {
		demo := Demo{Source: hostile, View: view, Caption: "<img f", Controls: []Control{{Path: "producers.1.subject", Label: "<img g"}}}
		pages = append(pages, func() (string, error) { return demo.HTML(catalogtest.BuiltIn(t)) })
	}
	for _, page := range pages {
		if text, err := page(); err != nil || strings.Contains(text, "<img") || !strings.Contains(text, "&lt;img d") {
			t.Errorf("%v:\n%s", err, text)
		}
	}
}

func TestAFaultyControlStopsTheBuild(t *testing.T) {
	for want, control := range map[string]Control{
		"eu-orders":       {Path: "groups.eu-order.workers"},
		"has no values":   {Path: "title"},
		"no usable range": {Path: "groups.payments.workers", Min: "5", Max: "2"},
		"kafka":           {Path: "broker", Values: []string{"rabbitmq", "kafak"}},
	} {
		demo := Demo{Source: source(t, "home-fan-out"), Controls: []Control{control}}
		if _, err := demo.HTML(catalogtest.BuiltIn(t)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", control, err, want)
		}
	}
}

func TestASliderHasTheWrittenValueAmongItsStops(t *testing.T) {
	got, err := Control{Path: "ack_timeout", Min: "1s", Max: "2s", Step: "500ms"}.choices("1.2s")
	if want := "1000ms 1.2s 1500ms 2000ms"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestTopologyDrawsPeopleApartAndReadsAsText(t *testing.T) {
	svg, err := picture.Topology(catalogtest.BuiltIn(t), "ticket", []byte(source(t, "home-ticket")))
	if err != nil || strings.Count(svg, "topology-person") != 1 || strings.Count(svg, "topology-system") != 2 ||
		!strings.Contains(svg, `aria-label="Messages go from help form to topic tickets,`) {
		t.Errorf("%v:\n%s", err, svg)
	}
}

// One of two workers dies for good at 1.5 s, halfway through message 2 of 2.
const crash = `
broker: sqs
producers: [{count: 2, rate: 1/s}]
groups: [{name: billing, workers: 2, handler: {time: 1.2s}}]
events: [{at: 1.5s, crash: billing/2}]`

func TestSideBySideRunsEachBrokerOnOneClock(t *testing.T) {
	demo := Demo{Source: crash, View: sideBySide, Sides: []Side{{Broker: "sqs"}, {Broker: "rabbitmq", Label: "auto-ack", Set: []string{"groups.billing.ack=auto"}}}}
	drawing := draw(t, demo, nil)
	expectText(t, drawing.Parts["picture"], "SQS", "2 acked 0 duplicates 0 lost", "RabbitMQ auto-ack", "1 acked 0 duplicates 1 lost")
	// SQS hides message 2 for 30 s from its receipt at 1 s, and then it takes 1.2 s.
	expectText(t, drawing.Parts["clock"], "32.2 s of 32.2 s")
	expectText(t, drawing.Moment(1500)["moment-1"], "2 crashed", "1 acked 0 duplicates 0 lost 1 not done")
}

func TestSideBySideNeverMislabelsABroker(t *testing.T) {
	demo := Demo{Source: crash + "\ntopics: [{name: t, broker: sqs}]", View: sideBySide, Sides: []Side{{Broker: "sqs"}, {Broker: "kafka"}}}
	if _, err := demo.Draw(catalogtest.BuiltIn(t), Reader{}); err == nil || !strings.Contains(err.Error(), "nothing would run on Kafka") {
		t.Errorf("got %v; want an error that says Kafka is not used", err)
	}
}

func TestEachWorkersOwnCopyIsNamed(t *testing.T) {
	drawing := draw(t, Demo{Source: source(t, "home-retry"), View: "timeline", Set: []string{"broker=redis-pubsub"}}, nil)
	expectText(t, drawing.Parts["picture"], "2 poison · worker 1's copy", "2 poison · worker 4's copy")
}

func TestAHeadersExchangeStrikesOutBindingKeys(t *testing.T) {
	expectText(t, draw(t, fanOut(t), moves{"topics.orders.routing": "headers"}).Parts["picture"], "ignored here payments.#")
}
