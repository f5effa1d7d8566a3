package simulator_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/brokerlab-dev/brokerlab/internal/model/catalog/catalogtest"
	"github.com/brokerlab-dev/brokerlab/internal/model/result"
	"github.com/brokerlab-dev/brokerlab/internal/model/scenario"
	"github.com/brokerlab-dev/brokerlab/internal/simulator"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/engine"
	"github.com/brokerlab-dev/brokerlab/internal/simulator/plan"
)

func TestPackingChangesNoTrace(t *testing.T) {
	draw := func(d drawing, broker string) fields {
		s := d.wildOrLoaded(broker)
		switch d.IntN(4) {
		case 0:
			s = d.withClient(t, d.wild(broker), broker)
		case 1:
			if durable[broker] != nil {
				s = d.careless(broker)
			}
		}
		for _, p := range s["producers"].([]fields) {
			if count, counted := p["count"].(int); counted && d.IntN(2) == 0 {
				p["count"] = 8 * count
			}
		}
		return s
	}
	forSomeSeeds(t, *seeds/5, nil, draw, func(t *testing.T, text string) {
		s, err := scenario.Parse("scenario.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var traces [2][]result.Event
		var outcomes [2]*engine.Outcome
		for i := range traces {
			p, err := plan.New(catalogtest.BuiltIn(t), s)
			if err != nil {
				t.Fatal(err)
			}
			p.Engine.PackAll = i == 1
			outcomes[i] = engine.Run(&p.Engine, engine.Options{MaxEvents: short.MaxEvents, Observe: func(e *result.Event) { traces[i] = append(traces[i], *e) }})
		}
		for i := range min(len(traces[0]), len(traces[1])) {
			if !reflect.DeepEqual(traces[0][i], traces[1][i]) {
				t.Fatalf("line %d of the trace is %+v, and with packing %+v", i+1, traces[0][i], traces[1][i])
			}
		}
		// Packing saves some of the clock's work, so a run that reaches the limit on events gets further.
		if plain, packed := outcomes[0], outcomes[1]; !plain.Stop.IsLimit() && !packed.Stop.IsLimit() &&
			(!reflect.DeepEqual(plain.Result, packed.Result) || !reflect.DeepEqual(plain.Tallies, packed.Tallies)) {
			t.Errorf("the result is %+v, and with packing %+v", plain.Result, packed.Result)
		}
	})
}

// 400,000 messages wait. As objects they would take ten times the memory that these runs are given.
func TestALongBacklogDrainsInLittleMemory(t *testing.T) {
	const outage = `{topics: [{name: t, partitions: 12}], producers: [{count: 500000, rate: 2000/s, arrivals: poisson, keys: {count: 100, skew: 1}}],
		groups: [{name: g, workers: 12, handler: {time: 1ms}}], events: [{at: 10s, crash: g, for: 200s}]}`
	for _, broker := range []string{"kafka", "rabbitmq", "sqs", "sqs-fifo", "jetstream"} {
		t.Run(broker, func(t *testing.T) {
			t.Parallel()
			_, r := play(t, outage, simulator.Options{MaxMemory: 12 << 20}, "broker="+broker)
			if g := r.Groups[0]; !r.Drained || g.Acked != 500_000 || g.PeakBacklog < 390_000 {
				t.Errorf("want all acked after a backlog of 400,000, got %+v", r)
			}
		})
	}
}

func TestAWholeLargeGroupCanCrashAndReturn(t *testing.T) {
	_, r := play(t, `{broker: kafka, topics: [{name: t, partitions: 10000}], producers: [{count: 200, rate: 1000/s}],
		groups: [{name: g, workers: 10000, handler: {time: 1ms}}], events: [{at: 100ms, crash: g, for: 1m}]}`, simulator.Options{})
	// The workers are back at 60.1 s, and each has at most one message of 1 ms.
	if !r.Drained || r.ElapsedMS != 60_101 || findingsOf(r, "event-limit") != nil {
		t.Errorf("want it drained after 60,101 ms, got %v after %v with %+v", r.Drained, r.ElapsedMS, r.Findings)
	}
}

func TestARunAtALimitNamesItAndDoesNotJudgeTheWorkload(t *testing.T) {
	const outage = "{broker: sqs, producers: [{count: 3000000, rate: 2000/s, arrivals: poisson}], groups: [{name: g}], events: [{at: 0s, crash: g, for: 1h}]}"
	for limit, o := range map[string]simulator.Options{"limit of 2MiB of memory": {MaxMemory: 2 << 20}, "limit of events": {MaxEvents: 50_000}} {
		_, r := play(t, outage, o)
		if len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Text, limit) || r.Findings[0].Fix != nil || r.Drained {
			t.Errorf("want one finding with the %s, got %+v", limit, r.Findings)
		}
	}
}

func TestAScenarioThatCannotFitIsRefusedBeforeItRuns(t *testing.T) {
	for _, text := range []string{
		"{broker: sqs-fifo, producers: [{count: 10, keys: {count: 10000000, skew: 1}}], groups: [{name: g}]}",
		"{broker: kafka, topics: [{partitions: 100000}], producers: [{count: 1000}], groups: [{name: g, workers: 100000}]}",
		"{broker: sqs, producers: [{count: 1}], groups: [{name: g}], events: [{at: 1s, scale: g, to: 100000}]}",
	} {
		s, err := scenario.Parse("scenario.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := simulator.Run(catalogtest.BuiltIn(t), s, simulator.Options{MaxMemory: 16 << 20}); err == nil || !strings.Contains(err.Error(), "limit of 16 MiB of memory") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestDeliveriesThatMultiplyAreExplained(t *testing.T) {
	// One worker takes all 2,000 and runs 1,800 of them in the 30 min that it has. The other 200 come again.
	_, r := play(t, "{broker: rabbitmq, producers: [{count: 2000}], groups: [{name: g, handler: {time: 1s}}]}", simulator.Options{})
	if found := findingsOf(r, "timeout-in-buffer"); len(found) != 1 || !strings.Contains(found[0].Text, "2,000 messages took 2,200 deliveries") {
		t.Errorf("got %+v", r.Findings)
	}
}

// Each run of the first handler times out, succeeds late and publishes, so the copies downstream have no end.
func TestALoopThatPublishesReachesTheLimitOnEvents(t *testing.T) {
	_, r := play(t, `{broker: rabbitmq, topics: [{name: a}, {name: b}, {name: c}], producers: [{topic: a, count: 1}], groups: [
		{name: slow, topic: a, ack_timeout: 1s, handler: {time: 1500ms, publish: b}}, {name: next, topic: b, handler: {publish: c}}, {name: last, topic: c}]}`,
		simulator.Options{Progress: failsAfter(t, 1000)})
	if findingsOf(r, "event-limit") == nil {
		t.Errorf("got %+v", r.Findings)
	}
}

// failsAfter stops a run that has reported its progress too often, so that a test of an endless one ends.
func failsAfter(t *testing.T, reports int) func(float64) bool {
	return func(float64) bool {
		if reports--; reports == 0 {
			t.Error("the run does not end")
		}
		return reports > 0
	}
}
